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
import java.util.function.Supplier;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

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
    return confined(base, location, confinement, () -> of(base, location));
  }

  /** Likewise, where there need be no file yet. */
  static Location find(Path base, String location, Confinement confinement) {
    return confined(base, location, confinement, () -> find(base, location));
  }

  private static Location confined(
      Path base, String location, Confinement confinement, Supplier<Location> search) {
    // First, since even the message about a missing file tells of its neighbours.
    confinement.check(
        resolve(base, File.separatorChar == '/' ? location : location.replaceAll("[*?]", "_")),
        location);
    Location found = search.get();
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
    Location matches = matching(base, location);
    if (matches.files.isEmpty()) {
      throw Problem.of("no file matches " + Wording.printable(location))
          .withHint(
              "Tenon looked in "
                  + Wording.printable(resolve(base, prefix(base, location)).normalize().toString()))
          .exception();
    }
    return matches;
  }

  static Location one(Path path, String name) {
    return new Location(List.of(single(path, name)), false, 0);
  }

  private static Location find(Path base, String location) {
    boolean mayBeName =
        File.separatorChar == '/' || (location.indexOf('*') < 0 && location.indexOf('?') < 0);
    if (mayBeName && Files.exists(resolve(base, location))) {
      return of(base, location);
    }
    return hasWildcard(location) ? matching(base, location) : new Location(List.of(), false, 0);
  }

  static boolean covers(Path base, String location, Path file) {
    String prefix = prefix(base, location);
    Path folder = resolve(base, prefix).normalize();
    String pattern = location.substring(prefix.length());
    if (!file.normalize().startsWith(folder)) {
      return false;
    }
    String name = folder.relativize(file.normalize()).toString();
    try {
      return name.equals(pattern)
          || Stream.of(pattern, pattern.replace("**/", ""))
              .anyMatch(
                  glob -> matches(folder.getFileSystem().getPathMatcher("glob:" + glob), name));
    } catch (PatternSyntaxException e) {
      return false;
    }
  }

  /** The folders before the first wildcard. */
  private static String prefix(Path base, String pattern) {
    String[] segments = pattern.replace(File.separatorChar, '/').split("/", -1);
    String prefix = "";
    for (int fixed = 0;
        fixed < segments.length - 1 && isLiteral(base, prefix, segments[fixed]);
        fixed++) {
      prefix = prefix.concat(segments[fixed]).concat("/");
    }
    return prefix;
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
    String prefix = prefix(base, pattern);
    List<String> segments =
        List.of(pattern.substring(prefix.length()).replace(File.separatorChar, '/').split("/", -1));
    Map<String, Path> found = new TreeMap<>(new NaturalOrder());
    try {
      collect(resolve(base, prefix), "", segments, found);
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
