package dev.tenon.format.csv;

import dev.tenon.format.ExistingTable;
import dev.tenon.format.RowEdits;
import dev.tenon.format.WriteSettings;
import dev.tenon.format.cell.CellFlags;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.grid.FileProblems;
import dev.tenon.format.grid.NoteCounts;
import dev.tenon.format.grid.ReadLimits;
import dev.tenon.format.grid.ScanJob;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;

/** Applies an append or an upsert to delimited text, and touches only the fields that change. */
final class DelimitedEditor {
  private final ExistingTable old;
  private final BodyLayout body;
  private final TextPatch patch;
  private final CsvTokenizer records;
  private final ExistingSpelling spelling;
  private final ExistingQuoting quoting;
  private final String between;
  private final int columns;
  private final int oldWidth;
  private final int width;
  private final String header;
  private final Set<Long> passedOver = new HashSet<>();

  /** Where the tokenizer's record starts. */
  private long start;

  private DelimitedEditor(
      ExistingTable old,
      BodyLayout body,
      TextPatch patch,
      SeekableByteChannel channel,
      WriteSettings settings,
      NoteCounts notes,
      ScanJob job)
      throws IOException {
    this.old = old;
    this.body = body;
    this.patch = patch;
    TextStart top = TextStart.of(channel, body.file().name(), body.head().firstLine());
    records =
        new CsvTokenizer(
            channel,
            body.dialect(),
            top.offset(),
            Long.MAX_VALUE,
            top.line(),
            ReadLimits.ROW_BYTES);
    advance();
    header = records.row().joined("\n");
    spelling = new ExistingSpelling(old, settings, job);
    quoting =
        new ExistingQuoting(old, body.dialect(), spelling.rows(), records.row(), settings, notes);
    between =
        body.dialect().splits()
            ? body.dialect().between()
            : String.valueOf(((CsvFormat) settings.format()).separator(settings.options()));
    columns = settings.columns().size();
    oldWidth = body.head().cells();
    width = oldWidth + columns - old.columns().size();
    if (width > oldWidth) {
      old.body().skipped(job).forEach(line -> passedOver.add(line.line()));
    }
  }

  static Path apply(
      ExistingTable old, RowEdits edits, WriteSettings settings, NoteCounts notes, ScanJob job)
      throws IOException {
    BodyLayout body = ((CsvGrid) old.opened()).body();
    try (TextPatch patch = new TextPatch(old, body.file(), settings, job);
        SeekableByteChannel channel = body.file().address().open()) {
      new DelimitedEditor(old, body, patch, channel, settings, notes, job).apply(edits);
      return patch.target();
    }
  }

  private void apply(RowEdits edits) throws IOException {
    // In a last row that has no line end, a line break is part of a cell.
    String lineEnd = patch.lineEndBefore(patch.endsInLineEnd() ? patch.size() : records.offset());
    RowBuffer row = edits.next();
    boolean lastIsRemoved = false;
    for (boolean more = true;
        more && (width > oldWidth || (row != null && !edits.isNew()));
        more = advance()) {
      if (row != null && !edits.isNew() && edits.line() == records.row().line) {
        if (edits.removes()) {
          patch.replace(start, records.offset(), "");
          lastIsRemoved = records.offset() == patch.size();
        } else {
          change(fields(row, edits));
        }
        row = edits.next();
      } else if (width > oldWidth) {
        extend();
      }
    }
    if (row != null && !edits.isNew()) {
      throw FileProblems.changed(body.file().name());
    }
    patch.keepAllBut(0);
    if (row != null && !lastIsRemoved && !patch.endsInLineEnd()) {
      patch.write(lineEnd);
    }
    for (; row != null; row = edits.next()) {
      String[] fields = fields(row, edits);
      Arrays.setAll(fields, field -> Objects.requireNonNullElse(fields[field], ""));
      patch.write(String.join(between, fields) + lineEnd);
    }
  }

  private boolean advance() throws IOException {
    start = records.offset();
    return records.next();
  }

  private int fieldOf(int column) {
    return column < old.fields().size() ? old.fields().get(column) : width - columns + column;
  }

  /** The new text of each field, or null where it stays. */
  private String[] fields(RowBuffer row, RowEdits edits) {
    String[] fields = new String[width];
    for (int column = 0; column < columns; column++) {
      if (edits.changes(column) || column >= old.fields().size()) {
        fields[fieldOf(column)] = quoting.field(column, spelling.spell(column, row.text(column)));
      }
    }
    return fields;
  }

  /** Gives the header, a repeat of it, or a row the new columns. An empty line stays empty. */
  private void extend() throws IOException {
    RowBuffer record = records.row();
    if (record.count == 1 && CsvRows.isEmpty(record) && (record.marks[0] & CellFlags.QUOTED) == 0) {
      return;
    }
    boolean isHeader = record.joined("\n").equals(header);
    if (!isHeader && passedOver.contains(record.line)) {
      return;
    }
    boolean names =
        isHeader && (record.line == body.head().firstLine() || passedOver.contains(record.line));
    String[] fields = new String[width];
    for (int column = old.fields().size(); column < columns; column++) {
      fields[fieldOf(column)] = names ? quoting.name(column) : quoting.field(column, "");
    }
    change(fields);
  }

  private void change(String[] fields) throws IOException {
    RowBuffer record = records.row();
    if (!body.dialect().splits()
        && width > 1
        && fields[0] == null
        && (record.marks[0] & CellFlags.QUOTED) == 0
        && record.text(0).contains(between)) {
      // A file of one column was split at nothing, and now will be.
      fields[0] = quoting.quoted(record.text(0));
    }
    StringBuilder added = new StringBuilder();
    int needed = width;
    while (needed > 0 && fields[needed - 1] == null) {
      needed--;
    }
    for (int field = 0; field < needed; field++) {
      if (field >= record.count) {
        added.append(between).append(Objects.requireNonNullElse(fields[field], ""));
      } else if (fields[field] != null) {
        int quote = (record.marks[field] & CellFlags.QUOTED) == 0 ? 0 : 1;
        patch.replace(
            records.offsetOf(record.starts[field] - quote),
            records.offsetOf(record.ends[field] + quote),
            fields[field]);
      }
    }
    if (!added.isEmpty()) {
      int end = record.ends[record.count - 1];
      while (record.bytes[end] != '\n' && record.bytes[end] != '\r') {
        end++;
      }
      patch.replace(records.offsetOf(end), records.offsetOf(end), added.toString());
    }
  }
}
