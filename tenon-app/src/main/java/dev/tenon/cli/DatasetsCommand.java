package dev.tenon.cli;

import dev.tenon.ledger.DatasetVersion;
import dev.tenon.ledger.PastRun;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Wording;
import dev.tenon.run.Datasets;
import dev.tenon.run.Rows;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "List, show, compare, roll back and prune the datasets of the store.")
final class DatasetsCommand extends TenonCommand {
  private static final String NAME = "Such as shop/prices.";
  private static final String VERSION = "Such as shop/prices@3; without a number, the latest.";

  @Override
  CommandLine line(Console console) {
    return super.line(console)
        .addSubcommand("list", new ListAll().line(console))
        .addSubcommand("log", new Log().line(console))
        .addSubcommand("show", new Show().line(console))
        .addSubcommand("diff", new Diff().line(console))
        .addSubcommand("rollback", new RollBack().line(console))
        .addSubcommand("clear", new Clear().line(console))
        .addSubcommand("prune", new Prune().line(console))
        .addSubcommand("runs", new Runs().line(console));
  }

  @Override
  public void run() {
    throw wrong("datasets needs one of list, log, show, diff, rollback, clear, prune and runs");
  }

  private abstract static class OnStore extends TenonCommand {
    final Datasets datasets() {
      return Datasets.near(console().resolve(Path.of("")), settings(quiet));
    }

    final void tell(String news) {
      if (!quiet) {
        console().say(news);
      }
    }

    final void tell(DatasetVersion latest) {
      String rows = Wording.count(latest.rows(), "row");
      tell(latest.dataset() + " is at version " + latest.number() + ", of " + rows);
    }

    final <T> void print(List<String> names, List<T> items, Function<T, List<?>> cells) {
      Stream<List<String>> rows =
          items.stream().map(item -> cells.apply(item).stream().map(OnStore::text).toList());
      TablePrinter.print(names, rows.toList(), console());
    }

    private static String text(@Nullable Object cell) {
      return cell instanceof Instant time
          ? time.truncatedTo(ChronoUnit.SECONDS).toString()
          : Objects.toString(cell, "");
    }
  }

  private abstract static class Limited extends OnStore {
    @Option(
        names = "--limit",
        paramLabel = "N",
        description = "At most so many rows. On a terminal, 40 unless given.")
    private @Nullable Long limit;

    final @Nullable Long limit() {
      if (limit != null && limit < 0) {
        throw wrong("--limit cannot be negative");
      }
      return TablePrinter.limit(limit, console());
    }
  }

  @Command(description = "List the datasets, each at its latest version.")
  private static final class ListAll extends OnStore {
    @Override
    public void run() {
      print(
          List.of("dataset", "version", "rows", "columns", "made"),
          datasets().list(),
          each ->
              List.of(
                  each.dataset(), each.number(), each.rows(), each.columns().size(), each.made()));
    }
  }

  @Command(description = "List a dataset's versions, the latest first, with what made each.")
  private static final class Log extends OnStore {
    @Parameters(paramLabel = "NAME", description = NAME)
    private String name = "";

    @Override
    public void run() {
      Datasets datasets = datasets();
      print(
          List.of("version", "made", "action", "rows", "run", "pipeline", "inputs"),
          datasets.log(name),
          each ->
              Arrays.asList(
                  each.number(),
                  each.made(),
                  each.action(),
                  each.rows(),
                  each.run(),
                  each.pipeline(),
                  Optional.ofNullable(each.run())
                      .flatMap(datasets::run)
                      .map(Log::inputs)
                      .orElse(null)));
    }

    private static String inputs(PastRun run) {
      return run.inputs().entrySet().stream()
          .filter(input -> !input.getKey().equals(PastRun.TEXT))
          .map(input -> withVersion(input.getKey(), input.getValue()))
          .collect(Collectors.joining(" "));
    }

    private static String withVersion(String input, String state) {
      return state.startsWith("@") ? input.replaceFirst("@\\d+$", "") + state : input;
    }
  }

  @Command(description = "Print a version's rows: aligned on a terminal, else as CSV.")
  private static final class Show extends Limited {
    @Parameters(paramLabel = "NAME[@N]", description = VERSION)
    private String name = "";

    @Override
    public void run() {
      try (Rows rows = datasets().show(name, limit())) {
        TablePrinter.print(rows, console());
      }
    }
  }

  @Command(
      description = "Print the cells that were added, removed or changed between two versions.")
  private static final class Diff extends Limited {
    @Parameters(index = "0", paramLabel = "BEFORE", description = VERSION)
    private String before = "";

    @Parameters(index = "1", paramLabel = "AFTER", description = "Likewise.")
    private String after = "";

    @Option(
        names = "--key",
        paramLabel = "COLUMN",
        description = "What pairs the rows up. Repeatable. Without it, whole rows are compared.")
    private List<String> key = new ArrayList<>();

    @Override
    public void run() {
      try (Datasets.Diff diff = datasets().diff(before, after, key, limit())) {
        TablePrinter.print(diff.cells(), console());
        String added = Wording.count(diff.added(), "row");
        String removed = Wording.number(diff.removed());
        tell(
            added
                + " added, "
                + removed
                + " removed, "
                + Wording.number(diff.changed())
                + " changed");
      }
    }
  }

  @Command(description = "Make a new version with the rows of an old one.")
  private static final class RollBack extends OnStore {
    @Parameters(index = "0", paramLabel = "NAME", description = NAME)
    private String name = "";

    @Parameters(index = "1", paramLabel = "N", description = "The number of the old version.")
    private String version = "";

    @Override
    public void run() {
      if (!version.matches("\\d{1,15}")) {
        throw wrong("a version is a whole number, not " + Wording.quoted(version));
      }
      tell(datasets().rollBack(name, Long.parseLong(version)));
    }
  }

  @Command(description = "Make a new version with no rows.")
  private static final class Clear extends OnStore {
    @Parameters(paramLabel = "NAME", description = NAME)
    private String name = "";

    @Override
    public void run() {
      tell(datasets().clear(name));
    }
  }

  @Command(
      description = "Remove old versions for good, and free the room of whatever nothing needs.")
  private static final class Prune extends OnStore {
    @Parameters(arity = "0..1", paramLabel = "NAME", description = "By default, every dataset.")
    private @Nullable String name;

    @Option(
        names = "--keep",
        paramLabel = "N",
        description = "How many of the latest versions stay; 10 unless given.")
    private int keep = 10;

    @Override
    public void run() {
      if (keep < 1) {
        throw wrong("--keep must be 1 or more");
      }
      Datasets.Pruned pruned = datasets().prune(name, keep);
      String versions = Wording.count(pruned.versions(), "version");
      String files = Wording.count(pruned.files(), "file");
      tell(
          "removed "
              + versions
              + " and "
              + files
              + ", of "
              + Wording.count(pruned.bytes(), "byte"));
    }
  }

  @Command(
      description = "List the runs that used the store, the latest first; or print one's report.")
  private static final class Runs extends Limited {
    @Parameters(
        arity = "0..1",
        paramLabel = "RUN",
        description = "The number of a run, for its JSON report.")
    private @Nullable Long number;

    @Override
    public void run() {
      if (number != null) {
        Problem unknown = Problem.of("there is no run " + number);
        PastRun run =
            datasets().run(number).orElseThrow(() -> unknown.exception("see tenon datasets runs"));
        console()
            .print(Objects.requireNonNullElse(run.report(), String.valueOf(run.error())) + "\n");
        return;
      }
      long most = Objects.requireNonNullElse(limit(), Long.MAX_VALUE);
      print(
          List.of("run", "started", "pipeline", "outcome"),
          datasets().runs((int) Math.min(Integer.MAX_VALUE, most)),
          run ->
              Arrays.asList(
                  run.number(),
                  run.started(),
                  run.pipeline(),
                  run.error() == null ? "done" : "failed"));
    }
  }
}
