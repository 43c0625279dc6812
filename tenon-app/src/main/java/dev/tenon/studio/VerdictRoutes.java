package dev.tenon.studio;

import dev.tenon.editor.DecisionsFile;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import io.javalin.http.HandlerType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Keeps a person's verdicts on doubtful pairs in a step's decisions file. */
record VerdictRoutes(StudioFolder folder) {
  private static final Set<String> VERDICTS = Set.of("accept", "reject");
  private static final Pattern DELIMITED = Pattern.compile("(?is).*\\.(csv|tsv|txt)");

  /** A pattern, a parameter, or an address such as {@code s3://}. */
  private static final Pattern NOT_ONE_FILE = Pattern.compile("[*?]|\\$\\{|^\\w{2,}:");

  /**
   * A verdict on a row of {@code STEP.review}.
   *
   * @param file the step's {@code decisions}, if it has any
   */
  private record Verdict(
      String path, String step, @Nullable String file, String verdict, Map<String, String> pair) {

    Map<String, String> cells() {
      if (!VERDICTS.contains(verdict) || pair.containsValue(null)) {
        throw new HttpError(400, "a verdict is accept or reject, on a pair whose cells are text");
      }
      Map<String, String> cells = new LinkedHashMap<>(Map.of(DecisionsFile.VERDICT, verdict));
      pair.forEach(cells::putIfAbsent);
      return cells;
    }
  }

  void addTo(Api api) {
    api.post("verdict", request -> add(Api.body(request, Verdict.class)));
    api.add(HandlerType.DELETE, "verdict", request -> remove(Api.body(request, Verdict.class)));
  }

  private synchronized Object add(Verdict verdict) throws IOException {
    String location = verdict.file() == null ? unusedName(verdict) : verdict.file();
    Path file = locate(verdict, location);
    StudioFolder.replace(file, DecisionsFile.read(file, location).with(verdict.cells()));
    return Map.of("file", location);
  }

  private synchronized Object remove(Verdict verdict) throws IOException {
    String location = verdict.file();
    if (location == null) {
      throw new HttpError(400, "the request lacks file");
    }
    Path file = locate(verdict, location);
    String gone = Wording.printable(location) + " no longer has that verdict as it was saved";
    Optional<byte[]> rest = DecisionsFile.read(file, location).without(verdict.cells());
    StudioFolder.replace(file, rest.orElseThrow(() -> new HttpError(409, gone)));
    return Map.of("file", location);
  }

  private String unusedName(Verdict verdict) {
    String name = verdict.step().replaceAll("[^\\p{L}\\p{N}_-]", "_") + "-decisions.csv";
    Path wanted = folder.pipeline(verdict.path()).resolveSibling(name);
    int number = 1;
    while (Files.exists(StudioFolder.numbered(wanted, number), LinkOption.NOFOLLOW_LINKS)) {
      number++;
    }
    return String.valueOf(StudioFolder.numbered(wanted, number).getFileName());
  }

  private Path locate(Verdict verdict, String location) {
    if (location.indexOf(0) >= 0
        || NOT_ONE_FILE.matcher(location).find()
        || !DELIMITED.matcher(location).matches()) {
      throw Problem.of("the studio cannot add verdicts to " + Wording.printable(location))
          .exception("let decisions: name one .csv or .tsv file, with no pattern or parameter");
    }
    Path file = folder.pipeline(verdict.path()).resolveSibling(location);
    return folder.table(file.toString());
  }
}
