package dev.tenon.run;

import dev.tenon.engine.Engine;
import dev.tenon.engine.Workspace;
import dev.tenon.ledger.InputAccount;
import dev.tenon.ledger.Ledger;
import dev.tenon.ledger.StepAccount;
import dev.tenon.plan.Count;
import dev.tenon.plan.Guard;
import dev.tenon.plan.Probe;
import dev.tenon.plan.Row;
import dev.tenon.plan.Select;
import dev.tenon.plan.Source;
import dev.tenon.plan.Table;
import dev.tenon.plan.Tally;
import dev.tenon.probe.ProbeRun;
import dev.tenon.problem.TenonException;
import dev.tenon.step.Fate;
import dev.tenon.step.Fates;
import dev.tenon.step.Lowered;
import dev.tenon.step.Lowering.Planned;
import dev.tenon.step.Read;
import dev.tenon.step.Step;
import dev.tenon.step.Write;
import dev.tenon.table.FileSources;
import dev.tenon.table.Output;
import dev.tenon.yaml.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Runs planned steps: for each, its guards, then its counts; and once all have passed, the writes.
 */
final class Execution {
  private final Workspace workspace;
  private final FileSources sources;
  private final List<Planned> steps;
  private final List<Delivery> deliveries = new ArrayList<>();
  private final Map<String, Output> outputs = new HashMap<>();
  private final Map<Tally, Select> tallies = new LinkedHashMap<>();
  private final Map<Tally, Optional<Row>> totals = new HashMap<>();
  private final IdentityHashMap<Count, Long> values = new IdentityHashMap<>();

  /** Rows on their way to a file. */
  private record Delivery(Text step, Table table, Select select, Path file) {}

  Execution(Workspace workspace, FileSources sources, List<Planned> steps) {
    this.sources = sources;
    this.workspace = workspace;
    this.steps = steps;
  }

  void write(String step, Output output) {
    Planned planned =
        steps.stream().filter(each -> each.name().value().equals(step)).findFirst().orElseThrow();
    Table table = planned.lowered().table();
    outputs.put(step, output);
    deliveries.add(new Delivery(planned.name(), table, table.select(), output.rowsFile()));
  }

  void show(Table table, @Nullable Long limit, Path file) {
    deliveries.add(
        new Delivery(
            steps.get(steps.size() - 1).name(), table, table.select().limitedTo(limit), file));
  }

  Ledger run(String name) {
    if (!probed()) {
      runOnEngine();
    }
    return new Ledger(name, steps.stream().map(this::account).toList());
  }

  /** Takes the shortcut where the pipeline only reads, probes and writes. */
  private boolean probed() {
    List<Planned> working =
        steps.stream()
            .filter(step -> !(step.step() instanceof Read || step.step() instanceof Write))
            .toList();
    if (working.size() != 1 || deliveries.size() != 1) {
      return false;
    }
    Lowered lowered = working.get(0).lowered();
    Delivery delivery = deliveries.get(0);
    Probe probe = lowered.probe();
    if (probe == null
        || delivery.table().plan() != lowered.table().plan()
        || delivery.select().limit() != null) {
      return false;
    }
    Optional<List<ProbeRun.Counts>> result =
        new ProbeRun(probe, sources, workspace)
            .write(lowered.table().names().all(), delivery.file(), working.get(0).name().value());
    result.ifPresent(counts -> settle(lowered, probe, counts));
    return result.isPresent();
  }

  private void settle(Lowered lowered, Probe probe, List<ProbeRun.Counts> sides) {
    for (int side = 0; side < sides.size(); side++) {
      Fates fates = lowered.inputs().get(side);
      ProbeRun.Counts counts = sides.get(side);
      values.put(fates.count(Fate.MATCHED), counts.matched());
      values.put(fates.count(Fate.BLANK_KEY), counts.blankKeys());
      values.put(
          fates.count(Fate.UNMATCHED),
          valueOf(fates.rows()) - counts.matched() - counts.blankKeys());
      values.put(fates.count(Fate.LOOSE), 0L);
    }
    values.put(
        lowered.table().rows(),
        probe.keepsUnmatched() ? valueOf(lowered.inputs().get(0).rows()) : sides.get(0).matched());
  }

  private void runOnEngine() {
    List<Select> selects = new ArrayList<>();
    Set<Count> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    List<List<Tally>> talliesByStep = new ArrayList<>();
    for (Planned step : steps) {
      step.guards().forEach(guard -> selects.add(guard.offenders()));
      List<Tally> own = new ArrayList<>();
      step.lowered().counts().forEach(count -> findTallies(count, seen, own));
      talliesByStep.add(own);
    }
    selects.addAll(tallies.values());
    deliveries.forEach(delivery -> selects.add(delivery.select()));
    if (!selects.isEmpty()) {
      try (Engine engine =
          new Engine(workspace, selects, deliveries.stream().map(Delivery::file).toList())) {
        for (int step = 0; step < steps.size(); step++) {
          check(engine, steps.get(step), talliesByStep.get(step));
        }
        deliveries.forEach(delivery -> deliver(engine, delivery));
      }
    }
  }

  private void findTallies(Count count, Set<Count> seen, List<Tally> found) {
    if (!seen.add(count)) {
      return;
    }
    if (count instanceof Count.Sum sum) {
      findTallies(sum.first(), seen, found);
      findTallies(sum.second(), seen, found);
    } else if (count instanceof Count.Measured measured && !tallies.containsKey(measured.tally())) {
      tallies.put(measured.tally(), measured.tally().select());
      found.add(measured.tally());
    }
  }

  private void check(Engine engine, Planned step, List<Tally> own) {
    String activity = step.name().value();
    for (Guard guard : step.guards()) {
      for (Row offender : engine.rows(guard.offenders(), activity)) {
        throw guard.problem().apply(offender).exception();
      }
    }
    for (Tally tally : own) {
      totals.put(
          tally,
          engine.rows(Objects.requireNonNull(tallies.get(tally)), activity).stream().findFirst());
    }
  }

  private void deliver(Engine engine, Delivery delivery) {
    long written = engine.write(delivery.select(), delivery.file(), delivery.step().value());
    long counted =
        Math.min(
            valueOf(delivery.table().rows()),
            Objects.requireNonNullElse(delivery.select().limit(), Long.MAX_VALUE));
    if (written != counted) {
      throw new IllegalStateException(
          delivery.step().value() + " gave " + written + " rows, and the ledger has " + counted);
    }
  }

  /** Once the run is over. */
  long valueOf(Count count) {
    Long known = values.get(count);
    if (known != null) {
      return known;
    }
    long value;
    if (count instanceof Count.Measured measured) {
      value =
          Objects.requireNonNull(totals.get(measured.tally()))
              .map(row -> row.number(measured.column()))
              .orElse(0L);
    } else if (count instanceof Count.Sum sum) {
      value = valueOf(sum.first()) + sum.factor() * valueOf(sum.second());
    } else {
      value = ((Count.Known) count).value();
    }
    values.put(count, value);
    return value;
  }

  private StepAccount account(Planned step) {
    long rows = valueOf(step.lowered().table().rows());
    List<String> notes = step.source().map(Source::notes).orElse(List.of());
    String location = step.step() instanceof Read read ? read.read().value() : null;
    Output output = outputs.get(step.name().value());
    if (output != null && step.step() instanceof Write write) {
      location = write.write().value();
      try {
        notes = output.finish(rows);
      } catch (TenonException e) {
        throw e.orAt(write.write().span().place());
      }
    }
    List<InputAccount> inputs = step.lowered().inputs().stream().map(this::account).toList();
    return new StepAccount(
        step.name().value(), Step.kindOf(step.step().getClass()), rows, location, inputs, notes);
  }

  private InputAccount account(Fates fates) {
    ToLongFunction<Fate> count = fate -> valueOf(fates.count(fate));
    return new InputAccount(
        fates.input(),
        valueOf(fates.rows()),
        count.applyAsLong(Fate.MATCHED),
        count.applyAsLong(Fate.UNMATCHED),
        count.applyAsLong(Fate.BLANK_KEY),
        count.applyAsLong(Fate.DUPLICATES),
        count.applyAsLong(Fate.LOOSE),
        count.applyAsLong(Fate.FOLDED),
        count.applyAsLong(Fate.DROPPED));
  }
}
