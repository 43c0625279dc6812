package dev.tenon.spark;

import com.google.re2j.Pattern;
import dev.tenon.engine.Cluster;
import dev.tenon.engine.Workspace;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;

/** The jars that the cluster needs, to read files and compute values as Tenon does. */
final class ClusterJars {
  /** A class of each. */
  private static final List<Class<?>> NEEDED =
      List.of(Cluster.class, ClusterJars.class, Pattern.class);

  private ClusterJars() {}

  /** Jars, or folders of classes. */
  static List<Path> locations() {
    return NEEDED.stream().map(ClusterJars::locationOf).distinct().toList();
  }

  static List<Path> jars(Workspace workspace) {
    return locations().stream().map(path -> jar(path, workspace)).toList();
  }

  static Path jar(Path location, Workspace workspace) {
    return Files.isDirectory(location) ? packed(location, workspace.newFile("jar")) : location;
  }

  private static Path locationOf(Class<?> type) {
    try {
      return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Path packed(Path classes, Path jar) {
    ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(System.out, System.err, "c0f", jar.toString(), "-C", classes.toString(), "dev");
    return jar;
  }
}
