package dev.tenon.table;

import dev.tenon.problem.Confinement;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Suggestions;
import dev.tenon.problem.TenonException;
import dev.tenon.problem.Wording;
import dev.tenon.table.grid.Faults;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.PatternSyntaxException;

/**
 * The files that a read names: one, or those that match a pattern, in natural order.
 *
 * @param lockFiles how many matches were passed over as a spreadsheet program's own
 */
record Location(List<Match> files, boolean isPattern, int lockFiles) {

  /**
   * @param name as the user would spell it in the pipeline
   * @param label the name from the pattern's first wildcard folder on: mostly just the file's
   */
  record Match(Path path, String name, String label, long size) {}

  static Location of(Path base, String location, Confinement confinement) {
    // First, since even the message about a missing file tells of its neighbours.
    confinement.check(
        resolve(base, File.separatorChar == '/' ? location : location.replaceAll("[*?]", "_")),
        location);
    Location found = of(base, location);
    found.files().forEach(file -> confinement.check(file.path(), location));
    return found;
  }

  private static Location of(Path base, String location) {
    if (File.separatorChar == '/' || (location.indexOf('*') < 0 && location.indexOf('?') < 0)) {
      Path path = resolve(base, location);
      if (Files.exists(path) || !hasWildcard(location)) {
        return new Location(List.of(single(path, location)), false, 0);
      }
    }
    return matching(base, location);
  }

  static Path resolve(Path base, String location) {
    try {
      return base.resolve(location).toAbsolutePath();
    } catch (InvalidPathException e) {
      throw Problem.of(Wording.quoted(location) + " cannot be the name of a file: " + e.getReason())
          .exception();
    }
  }

  private static Match single(Path path, String name) {
    if (Files.isDirectory(path)) {
      throw Problem.of(Wording.printable(name) + " is a folder, not a file")
          .withHint(
              "to read the files in it, give a pattern such as "
                  + Wording.printable(name.replaceFirst("/*$", "/*.csv")))
          .exception();
    } else if (!Files.exists(path)) {
      throw missing(path, name);
    } else if (!Files.isRegularFile(path)) {
      throw Problem.of(
              Wording.printable(name)
                  + " is not an ordinary file, and Tenon reads each more than once")
          .withHint("save its contents to a file first")
          .exception();
    }
    return match(path, name, String.valueOf(path.getFileName()));
  }

  private static TenonException missing(Path path, String name) {
    Path folder = path.getParent();
    String[] siblings = folder == null ? null : folder.toFile().list();
    String hint =
        Suggestions.nearest(
                String.valueOf(path.getFileName()),
                siblings == null ? List.of() : List.of(siblings).stream().sorted().toList())
            .map(
                near ->
                    "did you mean "
                        + Wording.printable(name.substring(0, name.lastIndexOf('/') + 1) + near)
                        + "?")
            .orElse("Tenon looked for " + Wording.printable(path.normalize().toString()));
    return Problem.of("there is no file " + Wording.printable(name)).withHint(hint).exception();
  }

  private static Location matching(Path base, String pattern) {
    List<String> segments = List.of(pattern.replace(File.separatorChar, '/').split("/", -1));
    int fixed = 0;
    String prefix = "";
    while (fixed < segments.size() - 1 && isLiteral(base, prefix, segments.get(fixed))) {
      prefix = prefix.concat(segments.get(fixed++)).concat("/");
    }
    Map<String, Path> found = new TreeMap<>(new NaturalOrder());
    try {
      collect(resolve(base, prefix), "", segments.subList(fixed, segments.size()), found);
    } catch (PatternSyntaxException e) {
      found.clear();
    } catch (IOException e) {
      throw Faults.cannotRead(pattern, e);
    }
    List<Match> files = new ArrayList<>();
    for (Map.Entry<String, Path> file : found.entrySet()) {
      if (!String.valueOf(file.getValue().getFileName()).startsWith("~$")) {
        files.add(match(file.getValue(), prefix.concat(file.getKey()), file.getKey()));
      }
    }
    if (files.isEmpty()) {
      throw Problem.of("no file matches " + Wording.printable(pattern))
          .withHint(
              "Tenon looked in " + Wording.printable(resolve(base, prefix).normalize().toString()))
          .exception();
    }
    return new Location(files, true, found.size() - files.size());
  }

  private static boolean isLiteral(Path base, String prefix, String segment) {
    return !hasWildcard(segment)
        || (segment.indexOf('*') < 0
            && segment.indexOf('?') < 0
            && Files.isDirectory(resolve(base, prefix + segment)));
  }

  private static void collect(
      Path folder, String label, List<String> segments, Map<String, Path> found)
      throws IOException {
    if (!Files.isDirectory(folder)) {
      return;
    }
    String segment = segments.get(0);
    List<String> rest = segments.subList(1, segments.size());
    boolean anyDepth = segment.equals("**") && !rest.isEmpty();
    if (anyDepth) {
      collect(folder, label, rest, found);
    }
    PathMatcher matcher = folder.getFileSystem().getPathMatcher("glob:".concat(segment));
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      for (Path entry : entries) {
        String name = String.valueOf(entry.getFileName());
        if ((name.startsWith(".") && !segment.startsWith(".")) || !matches(matcher, name)) {
          continue;
        }
        if (rest.isEmpty() && Files.isRegularFile(entry)) {
          found.put(label.concat(name), entry);
        } else if (anyDepth
            ? Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)
            : !rest.isEmpty()) {
          collect(entry, label + name + "/", anyDepth ? segments : rest, found);
        }
      }
    }
  }

  /** To leave out MARCH.CSV from {@code *.csv} would lose its rows without a word. */
  private static boolean matches(PathMatcher matcher, String name) {
    int dot = Math.max(0, name.lastIndexOf('.'));
    String smallExtension =
        name.substring(0, dot).concat(name.substring(dot).toLowerCase(Locale.ROOT));
    return matcher.matches(Path.of(name)) || matcher.matches(Path.of(smallExtension));
  }

  private static boolean hasWildcard(String text) {
    for (int at = 0; at < text.length(); at++) {
      if ("*?[{".indexOf(text.charAt(at)) >= 0) {
        return true;
      }
    }
    return false;
  }

  private static Match match(Path path, String name, String label) {
    try {
      return new Match(path, Wording.printable(name), label, Files.size(path));
    } catch (IOException e) {
      throw Faults.cannotRead(name, e);
    }
  }

  long bytes() {
    long bytes = 0;
    for (Match file : files) {
      bytes += file.size;
    }
    return bytes;
  }
}
