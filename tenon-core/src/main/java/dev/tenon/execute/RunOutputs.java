package dev.tenon.execute;

import dev.tenon.compile.PipelineFile;
import dev.tenon.compile.StepCompiler.Planned;
import dev.tenon.connector.Connector;
import dev.tenon.connector.Connectors;
import dev.tenon.connector.Sink;
import dev.tenon.connector.TopicConnector;
import dev.tenon.connector.file.FileOutputs;
import dev.tenon.connector.file.FileSources;
import dev.tenon.connector.file.LocalOutput;
import dev.tenon.connector.file.cluster.DistributedSource;
import dev.tenon.format.address.Address;
import dev.tenon.format.address.LocalAddress;
import dev.tenon.plan.Source;
import dev.tenon.plan.Table;
import dev.tenon.plan.WriteOptions;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Problems;
import dev.tenon.problem.TenonException;
import dev.tenon.problem.Wording;
import dev.tenon.step.io.Read;
import dev.tenon.step.io.Write;
import dev.tenon.store.DatasetName;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The outputs of one pass: each is checked, and all but the datasets are given somewhere to go. */
final class RunOutputs {
  private final PipelineFile file;
  private final FileSources files;
  private final Connectors connectors;
  private final FileOutputs outputs;
  private final List<Path> filesRead = new ArrayList<>();
  private final List<Address> addressesRead = new ArrayList<>();
  private final List<Declared> declared = new ArrayList<>();
  private final Set<String> datasets = new HashSet<>();

  private record Declared(Planned step, Table table, Sink sink) {}

  RunOutputs(PipelineFile file, FileSources files, Connectors connectors, FileOutputs outputs) {
    this.file = file;
    this.files = files;
    this.connectors = connectors;
    this.outputs = outputs;
  }

  /** Changes nothing. */
  void declare(List<Planned> steps, Problems problems) {
    steps.forEach(step -> step.source().ifPresent(this::noteRead));
    for (Planned step : steps) {
      if (step.step() instanceof Write write) {
        try {
          declare(write, step);
        } catch (TenonException e) {
          e.orAt(write.write().span().place()).problems().forEach(problems::add);
        }
      }
    }
  }

  private void noteRead(Source source) {
    filesRead.addAll(source.files());
    if (source instanceof DistributedSource spread) {
      addressesRead.addAll(spread.addresses());
    } else {
      source.files().forEach(file -> addressesRead.add(new LocalAddress(file)));
    }
  }

  private void declare(Write write, Planned step) {
    String location = write.write().value();
    if (DatasetName.isIn(location)) {
      checkDataset(write);
      return;
    }
    Table table = step.effects().saving().orElseThrow().whole();
    WriteOptions options = write.options(table.schema());
    Optional<Connector> connector = connectors.of(location);
    if (connector.isPresent()) {
      declared.add(new Declared(step, table, connector.get().declare(options, table.schema())));
      return;
    } else if (Address.isUri(location)) {
      declared.add(
          new Declared(step, table, outputs.declareAtUri(options, table.schema(), addressesRead)));
      return;
    }
    LocalOutput output = outputs.declare(options, table.schema());
    output.checkNotAmong(filesRead);
    for (Read read : file.all(Read.class).values()) {
      if (read.isIncremental() && files.wouldRead(read.read().value(), location)) {
        throw Problem.of(
                Wording.printable(location)
                    + " would be read by the next run, as it matches "
                    + Wording.printable(read.read().value()))
            .withHint("write to a folder that no pattern reads")
            .exception();
      }
    }
    declared.add(new Declared(step, table, output));
  }

  private void checkDataset(Write write) {
    String dataset = DatasetName.of(write.write().value()).toChange();
    if (write.sheet() != null || write.separator() != null || write.formulas() != null) {
      throw Problem.of("sheet:, separator: and formulas: do not apply to a dataset")
          .withHint("they are for files")
          .exception();
    } else if (!datasets.add(dataset)) {
      throw Problem.of(dataset + " would be written twice")
          .withHint("combine the tables with union")
          .exception();
    }
  }

  StagedReports stage(List<Path> reports) {
    return new StagedReports(reports, report -> outputs.stage(report, filesRead));
  }

  void expect(Execution execution) {
    declared.forEach(write -> execution.write(write.step(), write.table(), write.sink()));
  }

  /** Sends the messages of each write to a topic, unseen as yet. */
  void prepare(MessageCommit dispatch) {
    for (Declared each : declared) {
      Path file = each.sink() instanceof TopicConnector.Messages messages ? messages.file() : null;
      if (file != null && each.step().step() instanceof Write write) {
        try {
          dispatch.prepare(each.step().written(), write.write().value(), file);
        } catch (TenonException e) {
          throw e.orAt(write.write().span().place());
        }
      }
    }
    declared.removeIf(each -> each.sink() instanceof TopicConnector.Messages);
  }

  /** Those that are still to be committed. */
  List<Connector.Writing> toConnectors() {
    return declared.stream()
        .map(Declared::sink)
        .filter(Connector.Writing.class::isInstance)
        .map(Connector.Writing.class::cast)
        .toList();
  }

  FileOutputs outputs() {
    return outputs;
  }
}
