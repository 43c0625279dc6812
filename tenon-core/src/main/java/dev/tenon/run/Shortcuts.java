package dev.tenon.run;

import dev.tenon.engine.CsvFields;
import dev.tenon.engine.Questions;
import dev.tenon.engine.Workspace;
import dev.tenon.plan.CleanCsv;
import dev.tenon.plan.Count;
import dev.tenon.plan.Probe;
import dev.tenon.plan.Select;
import dev.tenon.plan.Slicing;
import dev.tenon.plan.Source;
import dev.tenon.probe.ProbeRun;
import dev.tenon.probe.Slicer;
import dev.tenon.step.Fate;
import dev.tenon.step.Fates;
import dev.tenon.step.Lowered;
import dev.tenon.step.Lowering.Planned;
import dev.tenon.table.FileSources;
import dev.tenon.table.grid.Faults;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs a pipeline's one working step by its shortcut, into a file, and settles its counts. */
final class Shortcuts {
  private final Planned step;
  private final Lowered lowered;
  private final FileSources sources;
  private final Workspace workspace;
  private final Questions ledger;

  Shortcuts(Planned step, FileSources sources, Workspace workspace, Questions ledger) {
    this.step = step;
    this.sources = sources;
    this.workspace = workspace;
    this.ledger = ledger;
    lowered = step.lowered();
  }

  /** False where the plan must be run after all. */
  boolean write(Path file) {
    if (lowered.shortcut() instanceof Probe probe) {
      Optional<List<ProbeRun.Counts>> result =
          new ProbeRun(probe, sources, workspace)
              .write(lowered.table().names().all(), file, step.name().value());
      result.ifPresent(counts -> settle(probe, counts));
      return result.isPresent();
    }
    return lowered.shortcut() instanceof Slicing slicing && inSlices(slicing, file);
  }

  private void settle(Probe probe, List<ProbeRun.Counts> sides) {
    for (int side = 0; side < sides.size(); side++) {
      Fates fates = lowered.inputs().get(side);
      ProbeRun.Counts counts = sides.get(side);
      ledger.settle(fates.count(Fate.MATCHED), counts.matched());
      ledger.settle(fates.count(Fate.BLANK_KEY), counts.blankKeys());
      ledger.settle(
          fates.count(Fate.UNMATCHED),
          ledger.count(fates.rows()) - counts.matched() - counts.blankKeys());
      ledger.settle(fates.count(Fate.LOOSE), 0);
    }
    long rows =
        probe.keepsUnmatched()
            ? ledger.count(lowered.inputs().get(0).rows())
            : sides.get(0).matched();
    ledger.settle(lowered.table().rows(), rows);
  }

  private boolean inSlices(Slicing slicing, Path file) {
    List<Map<Source, CleanCsv>> slices =
        new Slicer(slicing, sources, workspace).slice("slicing for " + step.name().value());
    List<Count> counts = lowered.counts();
    long[] totals = new long[counts.size()];
    long header =
        CsvFields.header(lowered.table().names().all()).getBytes(StandardCharsets.UTF_8).length;
    for (int slice = 0; slice < slices.size(); slice++) {
      Path rows = slice == 0 ? file : workspace.newFile("csv");
      try (Questions questions = new Questions(workspace, slices.get(slice))) {
        questions.doing(step.name().value() + ", " + (slice + 1) + " of " + slices.size());
        Select select = lowered.table().select();
        step.guards().forEach(guard -> questions.expect(guard.offenders()));
        counts.forEach(questions::expect);
        questions.expect(select, rows);
        step.guards().forEach(questions::check);
        Arrays.setAll(totals, count -> totals[count] + questions.count(counts.get(count)));
        questions.write(select, rows);
        for (CleanCsv used : slices.get(slice).values()) {
          Files.delete(used.path());
        }
        if (slice > 0) {
          append(rows, header, file);
        }
      } catch (IOException e) {
        throw Faults.cannotUseScratch(e);
      }
    }
    for (int count = 0; !slices.isEmpty() && count < totals.length; count++) {
      ledger.settle(counts.get(count), totals[count]);
    }
    return !slices.isEmpty();
  }

  private static void append(Path rows, long header, Path file) throws IOException {
    try (FileChannel from =
            FileChannel.open(rows, StandardOpenOption.READ, StandardOpenOption.DELETE_ON_CLOSE);
        FileChannel to = FileChannel.open(file, StandardOpenOption.WRITE)) {
      to.position(to.size());
      for (long at = header; at < from.size(); ) {
        at += from.transferTo(at, from.size() - at, to);
      }
    }
  }
}
