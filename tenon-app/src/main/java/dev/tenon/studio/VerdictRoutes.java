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
import java.util.List;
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

  private record Listing(String path, String file) {}

  private record Listed(List<String> columns, int verdictColumn, List<List<String>> rows) {}

  /**
   * A change to a row of the file.
   *
   * @param cells the row as it was listed, which it must still be
   * @param verdict null to take the row out
   */
  private record Revision(
      String path, String file, int row, List<String> cells, @Nullable String verdict) {}

  void addTo(Api api) {
    api.post("verdicts", request -> list(Api.body(request, Listing.class)));
    api.add(HandlerType.PUT, "verdict", request -> revise(Api.body(request, Revision.class)));
    api.post("verdict", request -> add(Api.body(request, Verdict.class)));
    api.add(HandlerType.DELETE, "verdict", request -> remove(Api.body(request, Verdict.class)));
  }

  private Listed list(Listing of) throws IOException {
    DecisionsFile decisions = DecisionsFile.read(locate(of.path(), of.file()), of.file());
    return new Listed(decisions.header(), decisions.verdictColumn(), decisions.rows());
  }

  private synchronized Object revise(Revision change) throws IOException {
    Path file = locate(change.path(), change.file());
    DecisionsFile decisions = DecisionsFile.read(file, change.file());
    int row = change.row();
    String verdict = change.verdict();
    if (verdict != null && !VERDICTS.contains(verdict)) {
      throw new HttpError(400, "a verdict is accept or reject");
    } else if (row < 0
        || row >= decisions.rows().size()
        || !decisions.rows().get(row).equals(change.cells())) {
      throw new HttpError(
          409, Wording.printable(change.file()) + " has changed since it was listed");
    }
    StudioFolder.replace(
        file, verdict == null ? decisions.withoutRow(row) : decisions.withVerdict(row, verdict));
    return Map.of("file", change.file());
  }

  private synchronized Object add(Verdict verdict) throws IOException {
    String location = verdict.file() == null ? unusedName(verdict) : verdict.file();
    Path file = locate(verdict.path(), location);
    StudioFolder.replace(file, DecisionsFile.read(file, location).with(verdict.cells()));
    return Map.of("file", location);
  }

  private synchronized Object remove(Verdict verdict) throws IOException {
    String location = verdict.file();
    if (location == null) {
      throw new HttpError(400, "the request lacks file");
    }
    Path file = locate(verdict.path(), location);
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

  private Path locate(String pipeline, String location) {
    if (location.indexOf(0) >= 0
        || NOT_ONE_FILE.matcher(location).find()
        || !DELIMITED.matcher(location).matches()) {
      throw Problem.of("the studio cannot add verdicts to " + Wording.printable(location))
          .exception("let decisions: name one .csv or .tsv file, with no pattern or parameter");
    }
    Path file = folder.pipeline(pipeline).resolveSibling(location);
    return folder.table(file.toString());
  }
}
