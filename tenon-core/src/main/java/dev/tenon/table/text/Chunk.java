package dev.tenon.table.text;

import dev.tenon.problem.TenonException;
import dev.tenon.table.cell.CellRules;
import dev.tenon.table.grid.Job;
import dev.tenon.table.grid.Notes;
import dev.tenon.table.grid.Survey;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The survey of one stretch of a text file.
 *
 * @param firstLine the line that it took the stretch to start on
 * @param lines how many lines it spans
 * @param seen as {@link Tokenizer#seen}
 * @param marks those of all its fields
 */
record Chunk(
    long start,
    long end,
    long firstLine,
    long lines,
    Survey survey,
    Notes notes,
    int seen,
    int marks,
    int longestRecord) {

  private static final long SMALLEST = 4 << 20;
  private static final int MOST = 256;

  /**
   * Surveys a file in stretches, side by side. Each is taken to start after a line feed. If that
   * was within quotes, the stretch before does not end there, and this one is surveyed again.
   */
  static List<Chunk> surveyAll(
      FileChannel channel, Body body, long start, long line, CellRules rules, Job job)
      throws IOException {
    List<Long> cuts = cuts(channel, start, body);
    if (cuts.size() == 2) {
      return List.of(survey(body, start, cuts.get(1), line, rules, job));
    }
    List<Optional<Chunk>> guesses =
        job.map(
            cuts.size() - 1,
            index -> guess(body, cuts.get(index), cuts.get(index + 1), rules, job));
    List<Chunk> chunks = new ArrayList<>();
    long offset = start;
    long nextLine = line;
    for (int index = 0; index < guesses.size(); index++) {
      Chunk chunk = guesses.get(index).orElse(null);
      if (chunk == null || chunk.start != offset) {
        chunk = survey(body, offset, cuts.get(index + 1), nextLine, rules, job);
      }
      chunks.add(chunk);
      offset = chunk.end;
      nextLine += chunk.lines;
    }
    return chunks;
  }

  private static Optional<Chunk> guess(Body body, long start, long end, CellRules rules, Job job) {
    try {
      return Optional.of(survey(body, start, end, 0, rules, job));
    } catch (TenonException e) {
      // If the fault is real, it comes again, with its true line.
      return Optional.empty();
    }
  }

  private static Chunk survey(
      Body body, long start, long end, long line, CellRules rules, Job job) {
    try (TextRows rows = new TextRows(body, start, end, line, job)) {
      Survey survey = new Survey(rules);
      survey.addAll(rows);
      Tokenizer read = rows.tokenizer();
      return new Chunk(
          start,
          read.offset(),
          line,
          read.line() - line,
          survey,
          rows.notes(),
          read.seen(),
          rows.marks(),
          read.longestRecord());
    }
  }

  private static List<Long> cuts(FileChannel channel, long start, Body body) throws IOException {
    long size = channel.size();
    // A survey takes room for each column, so a wide file gets fewer.
    long step = Math.max(SMALLEST, size / Math.min(MOST, 100_000 / body.width()));
    List<Long> cuts = new ArrayList<>(List.of(start));
    for (long at = start + step;
        at < size && body.window().lastLine() == Long.MAX_VALUE;
        at += step) {
      ByteBuffer probe = ByteBuffer.allocate(1 << 16);
      int read = channel.read(probe, at);
      int index = 0;
      while (index < read && probe.get(index) != '\n') {
        index++;
      }
      if (index < read && at + index + 1 < size) {
        cuts.add(at + index + 1);
      }
    }
    cuts.add(size);
    return cuts;
  }
}
