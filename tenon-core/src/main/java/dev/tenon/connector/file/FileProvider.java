package dev.tenon.connector.file;

import dev.tenon.connector.Ability;
import dev.tenon.connector.Connector;
import dev.tenon.connector.LocationProvider;
import dev.tenon.option.ContentOptions;
import dev.tenon.option.FileWriteOptions;
import dev.tenon.option.LayoutOptions;
import dev.tenon.option.ReadOptions;
import dev.tenon.option.TextOptions;
import dev.tenon.option.ValueOptions;
import dev.tenon.yaml.Option;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** Files, which have no scheme of their own. Both kinds share a connector, and so a commit. */
public enum FileProvider implements LocationProvider {
  /** A path or a pattern on this machine. */
  LOCAL,
  /** An address such as {@code hdfs://host/a.csv}, which only a cluster can reach. */
  REMOTE;

  @Override
  public String scheme() {
    return "";
  }

  @Override
  public String description() {
    return this == LOCAL ? "a file" : "files at an address";
  }

  @Override
  public Set<String> readOptions() {
    Set<String> keys =
        Option.keysOf(
            ContentOptions.class, LayoutOptions.class, TextOptions.class, ValueOptions.class);
    keys.addAll(
        this == LOCAL
            ? List.of("source_column", "incremental", "archive")
            : List.of("source_column"));
    return keys;
  }

  @Override
  public Set<String> writeOptions() {
    Set<String> keys = Option.keysOf(FileWriteOptions.class);
    if (this == REMOTE) {
      keys.remove("by");
    }
    return keys;
  }

  @Override
  public String optionAdvice(String option) {
    return option.equals("query") ? "query a file with an sql step" : "remove it";
  }

  @Override
  public Set<Ability> abilities() {
    return this == LOCAL ? Set.of(Ability.LOCAL_FILES) : Set.of();
  }

  @Override
  public boolean wouldRead(Path folder, ReadOptions read, String output) {
    PartsFolder parts = PartsFolder.of(output);
    String written = parts == null ? output : output + parts.partName(0);
    String pattern =
        PartsFolder.of(read.location()) == null ? read.location() : read.location() + "*";
    if (this == REMOTE) {
      // Two addresses are compared as if they were paths.
      pattern = pattern.replace(':', '/');
      written = written.replace(':', '/');
    }
    return FileListing.covers(folder, pattern, FileListing.resolve(folder, written));
  }

  @Override
  public Connector connect(Connector.Context context) {
    return new FileConnector(context.folder(), context.workspace());
  }
}
