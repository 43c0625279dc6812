package dev.tenon.format.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.tenon.format.address.ByteRange;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.csv.TextFile;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.NoteCounts;
import dev.tenon.format.grid.RowReader;
import dev.tenon.format.grid.ScanJob;
import dev.tenon.problem.Wording;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads a file's objects as rows. */
final class JsonRows implements RowReader {
  private static final int PROGRESS_ROWS = 4096;

  private final String name;
  private final boolean lines;
  private final long linesAbove;
  private final ScanJob job;
  private final JsonParser parser;
  private final RowBuffer row = new RowBuffer();
  private final NoteCounts notes = new NoteCounts();
  private final JsonObjectReader objects;
  private long reported;
  private long rowsRead;
  private @Nullable String wrapped;

  JsonRows(TextFile file, boolean lines, JsonKeyTree keys, JsonSplit split, ScanJob job) {
    this.linesAbove = split.linesAbove();
    this.lines = lines;
    this.name = file.name();
    this.job = job;
    try {
      parser =
          JsonObjectReader.FACTORY.createParser(
              new ByteRange(file.address(), split.start(), split.end()));
    } catch (IOException e) {
      throw FileProblems.cannotRead(name, e);
    }
    objects = new JsonObjectReader(name, parser, keys, row, notes);
  }

  @Override
  public @Nullable RowBuffer next() {
    try {
      JsonToken token = parser.nextToken();
      while (token == JsonToken.END_ARRAY
          || (token == JsonToken.START_ARRAY
              && parser.getParsingContext().getNestingDepth() == 1)) {
        token = parser.nextToken();
      }
      if (token == null) {
        refuseWrapper();
        return null;
      }
      row.clear(linesAbove + parser.currentTokenLocation().getLineNr());
      if (token != JsonToken.START_OBJECT) {
        throw FileProblems.at(
            place(),
            "a row must be an object, but this is " + Wording.quoted(parser.getText()),
            "a table is an array of objects, or one object on each line");
      }
      boolean alone = rowsRead++ == 0 && parser.getParsingContext().getNestingDepth() == 1;
      String listOfObjects = objects.read();
      wrapped = alone ? listOfObjects : null;
      if (rowsRead % PROGRESS_ROWS == 0) {
        long offset = parser.currentLocation().getByteOffset();
        job.advance(offset - reported);
        reported = offset;
      }
      return row;
    } catch (JsonProcessingException e) {
      throw objects.explain(e, linesAbove);
    } catch (IOException e) {
      throw FileProblems.cannotRead(name, e);
    }
  }

  /** A document that is one object around a list of objects means the list, not a single row. */
  private void refuseWrapper() {
    if (wrapped != null && !lines) {
      throw FileProblems.at(
          name,
          "the file is one object, whose rows seem to be under " + Wording.quoted(wrapped),
          "save that array as a file of its own; or, if the object is the only row, name the file .jsonl");
    }
  }

  /** How many line ends it has passed. */
  long linesRead() {
    return parser.currentLocation().getLineNr() - 1L;
  }

  private String place() {
    return name + ":" + row.line;
  }

  @Override
  public NoteCounts notes() {
    return notes;
  }

  @Override
  public void close() {
    FileProblems.close(parser, name);
  }
}
