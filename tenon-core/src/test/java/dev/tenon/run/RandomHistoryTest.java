package dev.tenon.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.ledger.Ledger;
import dev.tenon.ledger.UnreadFile;
import dev.tenon.problem.TenonException;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Whatever happens to an inbox and its runs, every output equals that of one whole run over the
 * readable files, or the run stopped and changed nothing. Even seeds archive their files. For more
 * histories, give {@code -Dhistory.seeds=50}, and {@code -Dhistory.first} to start further on.
 */
class RandomHistoryTest extends StoreFixture {
  private static final int LATEST_KILL = 16;
  private static final String PIPELINE =
      """
      connections:
        db: {url: "jdbc:sqlite:x.db"}
      steps:
        new: {read: in/*.csv, source_column: none%2$s}
        log: {write: "dataset:%1$s/log", mode: append}
        state: {write: "dataset:%1$s/state", mode: upsert, key: id, from: new}
        replaced: {write: replaced.csv, from: new}
        appended: {write: appended.csv, mode: append, from: new}
        upserted: {write: upserted.csv, mode: upsert, key: id, from: new}
        log_table: {write: "table:db/log", mode: append, from: new}
        state_table: {write: "table:db/state", mode: upsert, key: id, from: new}
        sums: {aggregate: {rows: count(), sum: sum(n)}, by: id, from: new}
        totals: {write: totals.csv}
      """;

  /** How a run goes. Each history has each once, in an order of its own. */
  private enum Turn {
    PLAIN,
    RESET,
    TWO_AT_ONCE,
    /** The process ends at a point of the commit, with no cleaning up. */
    KILLED,
    /** An exception ends the run at such a point. */
    BROKEN_OFF,
    RESET_BROKEN_OFF
  }

  private static final class BrokenOff extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private final List<String> history = new ArrayList<>();

  /** Whether a run was cut short, and so the next must first undo or finish its commit. */
  private boolean unfinished;

  static IntStream seeds() {
    int first = Integer.getInteger("history.first", 0);
    return IntStream.range(first, first + Integer.getInteger("history.seeds", 2));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everyOutputEqualsAWholeRunsOrNothingChanged(int seed) throws Exception {
    Random random = new Random(seed * 7919L);
    RandomInbox inbox = new RandomInbox(folder.resolve("parts"), random);
    String increments = seed % 2 == 0 ? ", archive: done/" : ", incremental: true";
    write("parts/p.yaml", PIPELINE.formatted("parts", increments));
    List<Turn> turns = new ArrayList<>(List.of(Turn.values()));
    Collections.shuffle(turns, random);
    try {
      assertThat(runAndCheck(inbox, Set.of())).isTrue();
      for (Turn turn : turns) {
        change(inbox, random);
        take(turn, inbox, 1 + random.nextInt(LATEST_KILL));
      }
      // A history that has stopped must have a way on.
      inbox.mend();
      if (!runAndCheck(inbox, Set.of())) {
        reset(inbox);
      }
    } catch (AssertionError | RuntimeException e) {
      throw new AssertionError("seed " + seed + ", after " + history + "\n" + e.getMessage(), e);
    }
  }

  private void change(RandomInbox inbox, Random random) throws IOException {
    for (int left = 1 + random.nextInt(3); left > 0; left--) {
      String change =
          List.of("new", "new", "same", "unreadable", "mend", "edit", "undo", "rename", "rename")
              .get(random.nextInt(9));
      history.add(change);
      switch (change) {
        case "new" -> inbox.sendNew();
        case "same" -> inbox.sendSameBytes();
        case "unreadable" -> inbox.sendUnreadable();
        case "mend" -> inbox.mend();
        case "edit" -> inbox.edit();
        case "undo" -> inbox.undoEdits();
        default -> inbox.rename();
      }
    }
  }

  private void take(Turn turn, RandomInbox inbox, int point) throws Exception {
    history.add(turn + " " + point);
    if (turn != Turn.PLAIN) {
      inbox.sendNew();
    }
    switch (turn) {
      case PLAIN -> runAndCheck(inbox, Set.of());
      case RESET -> {
        refuseReset();
        reset(inbox);
      }
      case TWO_AT_ONCE -> runTwoAtOnce(inbox);
      case KILLED -> kill(inbox, point);
      case BROKEN_OFF -> breakOff(inbox, Set.of(), point);
      case RESET_BROKEN_OFF -> {
        emptyLogTable();
        breakOff(inbox, Set.of(RunOption.RESET), point);
        reset(inbox);
      }
    }
  }

  /** A reset cannot rebuild a table that is appended to. */
  private void refuseReset() throws Exception {
    Map<String, List<String>> before = outputs("parts");
    assertThatThrownBy(() -> pipeline("parts/p.yaml").run(Set.of(RunOption.RESET)))
        .hasMessageContaining("empty the table");
    if (!unfinished) {
      assertThat(outputs("parts")).isEqualTo(before);
    }
  }

  /**
   * Does as that stop advises. A stopped run may still owe the table rows, so it may come again.
   */
  private void reset(RandomInbox inbox) throws Exception {
    if (unfinished) {
      emptyLogTable();
      try {
        pipeline("parts/p.yaml").run(Set.of(RunOption.RESET));
      } catch (TenonException e) {
        assertThat(e).hasMessageContaining("empty the table");
      }
    }
    emptyLogTable();
    assertThat(runAndCheck(inbox, Set.of(RunOption.RESET))).as("the reset succeeds").isTrue();
  }

  private void emptyLogTable() throws SQLException {
    try (Connection db = connect("parts");
        Statement delete = db.createStatement()) {
      delete.execute("DELETE FROM log");
    }
  }

  private Connection connect(String name) throws SQLException {
    return DriverManager.getConnection("jdbc:sqlite:" + folder.resolve(name + "/x.db"));
  }

  private void kill(RandomInbox inbox, int point) throws Exception {
    String pipeline = folder.resolve("parts/p.yaml").toString();
    int status = start(HaltedRunTest.Child.class, pipeline, Integer.toString(point)).waitFor();
    if (!inbox.hasEdits()) {
      assertThat(status).as(lines("children.log").toString()).isIn(0, HaltedRunTest.HALTED);
    }
    unfinished = true;
  }

  private void breakOff(RandomInbox inbox, Set<RunOption> options, int point) {
    AtomicInteger left = new AtomicInteger(point);
    RunSettings failing =
        SETTINGS.withProgress(
            (activity, done) -> {
              if (activity.equals("finishing") && left.decrementAndGet() == 0) {
                throw new BrokenOff();
              }
            });
    try {
      pipeline("parts/p.yaml").with(failing).run(options);
    } catch (BrokenOff e) {
      unfinished = true;
    } catch (TenonException e) {
      expectStop(inbox, e);
    }
  }

  private void runTwoAtOnce(RandomInbox inbox) throws Exception {
    CompletableFuture<Void> other = CompletableFuture.runAsync(() -> runOrStop(inbox));
    runOrStop(inbox);
    other.join();
    runAndCheck(inbox, Set.of());
  }

  private void runOrStop(RandomInbox inbox) {
    try {
      pipeline("parts/p.yaml").run();
    } catch (TenonException e) {
      expectStop(inbox, e);
    }
  }

  /** Gives whether the run succeeded. */
  private boolean runAndCheck(RandomInbox inbox, Set<RunOption> options) throws Exception {
    List<String> files = inbox.readable();
    Map<String, List<String>> before = inbox.hasEdits() && !unfinished ? outputs("parts") : null;
    Ledger ledger;
    try {
      ledger = pipeline("parts/p.yaml").run(options);
    } catch (TenonException e) {
      history.add("stopped: " + e.getMessage());
      expectStop(inbox, e);
      if (before != null) {
        assertThat(outputs("parts")).isEqualTo(before);
      }
      assertThat(inbox.readable()).isEqualTo(files);
      return false;
    }
    unfinished = false;
    inbox.settle();
    assertThat(inbox.readable()).isEqualTo(files);
    assertThat(ledger.unread().stream().map(UnreadFile::path))
        .containsExactlyElementsOf(inbox.unreadable());
    Map<String, List<String>> whole = wholeRun(files);
    outputs("parts").forEach((name, rows) -> assertThat(rows).as(name).isEqualTo(whole.get(name)));
    return true;
  }

  /** Only an edit gives a run cause to stop. */
  private static void expectStop(RandomInbox inbox, TenonException stop) {
    if (!inbox.hasEdits()) {
      throw stop;
    }
    assertThat(stop).hasMessageContaining("changed");
  }

  private Map<String, List<String>> wholeRun(List<String> files) throws Exception {
    String name = "whole" + namesIn("").size();
    write(name + "/p.yaml", PIPELINE.formatted(name, ""));
    for (int file = 0; file < files.size(); file++) {
      write(name + "/in/" + file + ".csv", files.get(file));
    }
    pipeline(name + "/p.yaml").run();
    return outputs(name);
  }

  /** Each output's rows, sorted, since a mended file is read out of turn. */
  private Map<String, List<String>> outputs(String name) throws IOException, SQLException {
    Map<String, List<String>> outputs = new LinkedHashMap<>();
    for (String file : List.of("replaced", "appended", "upserted", "totals")) {
      outputs.put(file, lines(name + "/" + file + ".csv"));
    }
    for (String table : List.of("log", "state")) {
      outputs.put("dataset " + table, rows(name + "/" + table));
      outputs.put("table " + table, tableRows(name, table));
    }
    outputs.replaceAll((output, rows) -> rows.stream().sorted().toList());
    return outputs;
  }

  private List<String> tableRows(String name, String table) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Connection db = connect(name);
        Statement query = db.createStatement();
        ResultSet row = query.executeQuery("SELECT file, id, n FROM " + table)) {
      while (row.next()) {
        rows.add(row.getString(1) + "," + row.getString(2) + "," + row.getString(3));
      }
    }
    return rows;
  }
}
