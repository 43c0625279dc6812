package dev.tenon.incremental;

import dev.tenon.compile.PipelineFile;
import dev.tenon.connector.Connectors;
import dev.tenon.connector.file.FileSources;
import dev.tenon.format.address.Address;
import dev.tenon.ledger.PastRun;
import dev.tenon.plan.TopicOptions;
import dev.tenon.plan.WriteOptions;
import dev.tenon.problem.Problems;
import dev.tenon.problem.TenonException;
import dev.tenon.step.io.Read;
import dev.tenon.step.io.Write;
import dev.tenon.store.DatasetName;
import dev.tenon.store.Fingerprints;
import dev.tenon.yaml.Document;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Says whether a pipeline's text or inputs have changed. Static sources never do. */
public final class Freshness {

  private final PipelineFile file;
  private final Path folder;
  private final FileSources files;
  private final Connectors connectors;
  private final StoreSession memory;

  public Freshness(
      PipelineFile file,
      Path folder,
      FileSources files,
      Connectors connectors,
      StoreSession memory) {
    this.file = file;
    this.folder = folder;
    this.files = files;
    this.connectors = connectors;
    this.memory = memory;
  }

  /** The pipeline's text, with the values that it takes from outside. */
  public static String text(
      Document document, Map<String, String> parameters, Map<String, String> environment) {
    Map<String, String> values = new TreeMap<>(parameters);
    environment.forEach(
        (name, value) -> {
          if (document.text().contains("${env." + name + "}")) {
            values.put("env." + name, value);
          }
        });
    return Fingerprints.hash(document.text() + values);
  }

  /**
   * What each input that is read whole now holds, in one word: a hash, a version, or nothing where
   * that is not known. After a file's comes its stamp, which spares the next run the reading.
   */
  public Map<String, String> take(String text, Map<String, String> last) {
    Map<String, String> inputs = new LinkedHashMap<>(Map.of(PastRun.TEXT, text));
    for (Read read : file.all(Read.class).values()) {
      String location = read.read().value();
      if (read.static_() || read.isIncremental()) {
        continue;
      } else if (!isFile(location)) {
        inputs.put(location, version(read));
        continue;
      }
      for (Path path : files.list(location)) {
        String name = Fingerprints.relative(folder, path);
        String stamp = " " + Fingerprints.stamp(path);
        String known = last.getOrDefault(name, "");
        inputs.put(name, known.endsWith(stamp) ? known : Fingerprints.hash(path) + stamp);
      }
    }
    return inputs;
  }

  /** Without the stamps. */
  public static Map<String, String> contents(Map<String, String> inputs) {
    Map<String, String> contents = new LinkedHashMap<>();
    inputs.forEach((name, value) -> contents.put(name, value.split(" ", -1)[0]));
    return contents;
  }

  /** Whether another run would give the outputs that are there. */
  public boolean isSame(Map<String, String> now, Map<String, String> last) {
    return !now.containsValue("")
        && contents(now).equals(contents(last))
        && file.all(Write.class).values().stream()

            // With no new rows, an append could only make an empty file.
            .filter(write -> write.mode() != WriteOptions.Mode.APPEND || !file.isIncremental())
            .allMatch(write -> exists(write.write().value()));
  }

  private boolean exists(String output) {
    if (Address.isUri(output)) {
      // Only the cluster could tell.
      return false;
    }
    return DatasetName.isIn(output)
        ? memory.latest(DatasetName.of(output).name()).isPresent()
        : !isFile(output) || Files.exists(files.resolve(output));
  }

  private String version(Read read) {
    String location = read.read().value();
    return DatasetName.isIn(location)
        ? "@" + memory.dataset(DatasetName.of(location)).about().number()
        : connectors
            .of(location)
            .flatMap(connector -> connector.fingerprint(read.options()))
            .map(Fingerprints::hash)
            .orElse("");
  }

  /** On this machine. */
  public boolean isFile(String location) {
    return !DatasetName.isIn(location)
        && !Address.isUri(location)
        && connectors.of(location).isEmpty();
  }

  /**
   * Text that changes when any source does, and costs no reading of files.
   *
   * @param own whether of the sources that the pipeline's own writes may change, or of the others
   */
  public String glance(boolean own) {
    StringBuilder seen = new StringBuilder();
    for (Read read : file.all(Read.class).values()) {
      String location = read.read().value();
      try {
        if (read.static_() || isWritten(location) != own) {
          continue;
        } else if (isFile(location)) {
          files.list(location).forEach(path -> seen.append(path).append(Fingerprints.stamp(path)));
        } else {
          seen.append(version(read));
        }
      } catch (TenonException e) {
        seen.append(e.getMessage());
      }
      seen.append('\n');
    }
    return seen.toString();
  }

  /** Likewise, of the files that are read incrementally. */
  public String glanceAtInboxes() {
    return file.all(Read.class).values().stream()
        .filter(read -> read.isIncremental() && isFile(read.read().value()))
        .flatMap(
            read ->
                new Problems()
                    .attempt(() -> files.list(read.read().value())).orElse(List.of()).stream())
        .map(path -> path + Fingerprints.stamp(path))
        .collect(Collectors.joining());
  }

  /**
   * A connector may know only that something of the whole connection has changed; a topic's is
   * exact.
   */
  private boolean isWritten(String location) {
    String scope = DatasetName.isIn(location) ? "@.*" : "/.*";
    return !isFile(location)
        && !TopicOptions.isTopic(location)
        && file.all(Write.class).values().stream()
            .anyMatch(
                write ->
                    write
                        .write()
                        .value()
                        .replaceFirst(scope, "")
                        .equals(location.replaceFirst(scope, "")));
  }

  /** The files that are read whole. */
  public List<Path> wholeFiles() {
    return file.all(Read.class).values().stream()
        .filter(read -> !read.static_() && !read.isIncremental() && isFile(read.read().value()))
        .flatMap(read -> files.list(read.read().value()).stream())
        .toList();
  }
}
