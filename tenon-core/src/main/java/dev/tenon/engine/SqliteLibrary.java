package dev.tenon.engine;

import dev.tenon.problem.Problem;
import java.nio.file.Path;
import org.sqlite.SQLiteJDBCLoader;

/**
 * Loads SQLite's native library. Left to itself, the driver unpacks it into the temporary folder
 * until a clean exit. Here it goes into a scratch folder, which is removed as soon as it is loaded.
 */
public final class SqliteLibrary {
  private static final String FOLDER_PROPERTY = "org.sqlite.tmpdir";
  private static boolean loaded;

  private SqliteLibrary() {}

  /** Call it before connecting to SQLite. */
  public static synchronized void load() {
    if (loaded) {
      return;
    }
    String chosen = System.getProperty(FOLDER_PROPERTY);
    Path parent = Path.of(chosen == null ? System.getProperty("java.io.tmpdir") : chosen);
    try (ScratchFolder scratch = ScratchFolder.in(parent)) {
      System.setProperty(FOLDER_PROPERTY, scratch.path().toString());
      loaded = SQLiteJDBCLoader.initialize();
    } catch (Exception e) {
      throw Problem.of("cannot load SQLite's library: " + e.getMessage())
          .exception("set TMPDIR to a folder that you can write to, and run programs from");
    } finally {
      if (chosen == null) {
        System.clearProperty(FOLDER_PROPERTY);
      } else {
        System.setProperty(FOLDER_PROPERTY, chosen);
      }
    }
  }
}
