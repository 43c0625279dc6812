package dev.tenon.connector.file;

import dev.tenon.connector.Connector;
import dev.tenon.connector.file.cluster.DistributedSource;
import dev.tenon.engine.Sink;
import dev.tenon.engine.Workspace;
import dev.tenon.format.address.Address;
import dev.tenon.format.address.LocalAddress;
import dev.tenon.option.ReadOptions;
import dev.tenon.option.WriteOptions;
import dev.tenon.plan.Source;
import dev.tenon.problem.Problem;
import dev.tenon.store.Fingerprints;
import dev.tenon.value.Column;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The files of one pass over a pipeline. Its outputs are committed together, by {@link #outputs}.
 */
public final class FileConnector implements Connector {
  private final FileSources sources;
  private final FileOutputs outputs;
  private final List<Path> filesRead = new ArrayList<>();
  private final List<Address> addressesRead = new ArrayList<>();
  private final Map<Path, String> addedTo = new HashMap<>();

  FileConnector(Path folder, Workspace workspace) {
    sources = new FileSources(folder, workspace);
    outputs = new FileOutputs(folder, workspace);
  }

  public FileSources sources() {
    return sources;
  }

  public FileOutputs outputs() {
    return outputs;
  }

  /** Which files are new is not a cursor: {@code Inbox} decides that, file by file. */
  @Override
  public Reading open(ReadOptions options, @Nullable String cursor) {
    return new Reading(sources.openForRun(options), null);
  }

  /** At an address, only the cluster could tell. */
  @Override
  public boolean exists(String location) {
    return !Address.isUri(location) && Files.exists(sources.resolve(location));
  }

  /** From now on, refuses any output that would replace one of the source's files. */
  public void protect(Source source) {
    filesRead.addAll(source.files());
    if (source instanceof DistributedSource distributed) {
      addressesRead.addAll(distributed.addresses());
    } else {
      source.files().forEach(file -> addressesRead.add(new LocalAddress(file)));
    }
  }

  @Override
  public @Nullable Source existingRows(
      WriteOptions options, List<String> textColumns, List<WriteOptions> writes) {
    Path target = sources.target(options.location());
    addedTo.put(target, Fingerprints.stamp(target));
    return ExistingRows.read(sources, options, textColumns, writes);
  }

  /** Whether the run writes this file again with more rows. */
  public boolean isAddedTo(Path target) {
    return addedTo.containsKey(target);
  }

  /** Stops the run if a file that it adds to is no longer as it was read. */
  public void refuseIfChanged() {
    addedTo.forEach(
        (file, stamp) -> {
          if (!Fingerprints.stamp(file).equals(stamp)) {
            throw Problem.of(file.getFileName() + " changed while rows were being added to it")
                .exception("run again");
          }
        });
  }

  @Override
  public Sink declare(WriteOptions options, List<Column> columns) {
    if (Address.isUri(options.location())) {
      return outputs.declareAtUri(options, columns, addressesRead);
    }
    LocalOutput output = outputs.declare(options, columns);
    output.target().checkNotAmong(filesRead);
    return output;
  }

  /** Where to make a file that is no table, such as a report, to be committed with the others. */
  public Path stage(Path path) {
    return outputs.stage(path, filesRead);
  }

  @Override
  public void close() {
    outputs.close();
  }
}
