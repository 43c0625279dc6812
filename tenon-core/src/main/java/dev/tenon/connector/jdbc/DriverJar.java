package dev.tenon.connector.jdbc;

import dev.tenon.format.grid.FileProblems;
import dev.tenon.problem.Problem;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;

/** Finds a driver in a jar that a connection names. */
final class DriverJar {
  /** A driver may load a native library, which only one class loader can do. */
  private static final Map<Path, ClassLoader> LOADERS = new ConcurrentHashMap<>();

  private DriverJar() {}

  /** The driver that takes the URL, from the jar or from the jars of a folder. */
  static Driver driverFor(String url, Path jar) throws SQLException {
    return find(url, jar)
        .orElseThrow(
            () ->
                Problem.of("no driver in " + jar + " takes the connection's url")
                    .exception("check the url against the driver's manual"));
  }

  static Optional<Driver> find(String url, Path jar) throws SQLException {
    if (!Files.exists(jar)) {
      throw Problem.of("there is no driver jar " + jar)
          .exception("driver: is a path, relative to the pipeline");
    }
    try {
      ClassLoader loader = LOADERS.computeIfAbsent(jar, DriverJar::loaderOf);
      for (Driver driver : ServiceLoader.load(Driver.class, loader)) {
        silence(driver);
        if (driver.acceptsURL(url)) {
          return Optional.of(driver);
        }
      }
    } catch (ServiceConfigurationError | LinkageError e) {
      throw Problem.of("cannot load the driver in " + jar + ": " + e.getMessage())
          .exception("if it needs other jars, put them all in a folder and name that");
    }
    return Optional.empty();
  }

  private static ClassLoader loaderOf(Path jar) {
    try (Stream<Path> files = Files.isDirectory(jar) ? Files.list(jar) : Stream.of(jar)) {
      List<URL> urls = new ArrayList<>();
      for (Path file : files.sorted().toList()) {
        urls.add(file.toUri().toURL());
      }
      return new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    } catch (IOException e) {
      throw FileProblems.cannotRead(jar.toString(), e);
    }
  }

  /** Drivers log the URLs that they dislike, passwords and all. */
  static void silence(Driver driver) {
    try {
      Logger logger = driver.getParentLogger();
      if (logger != null && !logger.getName().isEmpty()) {
        logger.setLevel(Level.OFF);
      }
    } catch (SQLFeatureNotSupportedException | UnsupportedOperationException e) {
      // It does not log that way.
    }
  }
}
