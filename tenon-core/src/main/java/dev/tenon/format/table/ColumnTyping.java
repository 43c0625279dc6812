package dev.tenon.format.table;

import dev.tenon.format.ReadSettings;
import dev.tenon.format.cell.CellFlags;
import dev.tenon.format.cell.CellRules;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.csv.TypedTableGrid;
import dev.tenon.format.grid.Grid;
import dev.tenon.format.grid.GridSurvey;
import dev.tenon.format.grid.NoteCounts;
import dev.tenon.format.grid.NoteCounts.Note;
import dev.tenon.format.typing.ColumnDateFormats;
import dev.tenon.format.typing.ColumnPart;
import dev.tenon.format.typing.ColumnSurvey;
import dev.tenon.format.typing.KnownSpellings;
import dev.tenon.format.typing.TypedColumn;
import dev.tenon.option.ReadOptions;
import dev.tenon.plan.CleanCsv;
import dev.tenon.value.Column;
import dev.tenon.value.DeclaredType;
import dev.tenon.value.Kind;
import dev.tenon.value.Names;
import dev.tenon.value.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Types a table's columns from all of its parts together. */
public final class ColumnTyping {
  private final List<TablePart> parts;
  private final PartAlignment alignment;
  private final KnownSpellings spellings;
  private final List<TypedColumn> settled = new ArrayList<>();

  ColumnTyping(
      List<TablePart> parts,
      PartAlignment alignment,
      ReadSettings settings,
      KnownSpellings spellings) {
    this.parts = parts;
    this.alignment = alignment;
    this.spellings = spellings;
    Map<Integer, DeclaredType> declared =
        byColumn(settings.options().values().types(), "to give a type", settings.options());
    Map<Integer, List<String>> formats =
        byColumn(
            settings.rules().dates().formats().named(),
            "to give a date format",
            settings.options());
    ColumnDateFormats typing = new ColumnDateFormats(settings.rules(), spellings);
    for (int column = 0; column < alignment.width(); column++) {
      DeclaredType type =
          alignment.isSource(column)
              ? DeclaredType.TEXT
              : declared.getOrDefault(column, bySchema(column));
      String name = alignment.name(column);
      List<String> own = alignment.isSource(column) ? null : formats.get(column);
      settled.add(typing.typed(name, evidence(column), type, own));
    }
    typing.refuseSeveralSerials();
  }

  private @Nullable DeclaredType bySchema(int column) {
    int field = alignment.field(0, column);
    boolean text =
        field >= 0 && parts.get(0).grid() instanceof TypedTableGrid grid && grid.isText(field);
    return text ? DeclaredType.TEXT : null;
  }

  public List<TypedColumn> settled() {
    return settled;
  }

  /** The columns, once the cells have been respelled. It adds what is worth noting. */
  public List<Column> finish(NoteCounts notes) {
    long rows = 0;
    for (TablePart part : parts) {
      notes.addAll(part.scan().notes());
      rows += part.rows();
    }
    List<Column> columns = new ArrayList<>();
    for (TypedColumn column : settled) {
      int index = columns.size();
      Type type = column.type(rows - labelledRows(index));
      columns.add(new Column(alignment.name(index), type));
      column.form().ifPresent(form -> spellings.noteForm(alignment.name(index), form));
      notes.add(Note.BLANK_WORDS, column.blankWords());
      notes.add(Note.MISSING_WORDS, column.missingWords());
      notes.add(Note.NUMBERS_FROM_TEXT, column.numbersFromText());
      notes.add(
          type.kind() == Kind.NUMBER ? Note.RESPELLED_NUMBERS : Note.RESPELLED_DATES,
          column.respelled());
    }
    return columns;
  }

  /** The rows that hold a label, less the one cell by which each label was surveyed. */
  private long labelledRows(int column) {
    long rows = 0;
    for (int part = 0; alignment.isSource(column) && part < parts.size(); part++) {
      rows += alignment.field(part, column) == CleanCsv.LABEL ? parts.get(part).rows() - 1 : 0;
    }
    return rows;
  }

  private List<ColumnPart> evidence(int column) {
    List<ColumnPart> evidence = new ArrayList<>();
    for (int index = 0; index < parts.size(); index++) {
      TablePart part = parts.get(index);
      Grid grid = part.grid();
      int field = alignment.field(index, column);
      ColumnSurvey survey =
          switch (field) {
            case CleanCsv.ABSENT -> new ColumnSurvey();
            case CleanCsv.LABEL -> surveyOf(part.label());
            default -> part.scan().survey().column(field);
          };
      evidence.add(new ColumnPart(survey, grid.conventions(), grid, field));
    }
    return evidence;
  }

  private static ColumnSurvey surveyOf(String label) {
    RowBuffer row = new RowBuffer();
    row.put(0, label, CellFlags.STRING);
    GridSurvey survey = new GridSurvey(CellRules.NONE);
    survey.add(row);
    return survey.column(0);
  }

  private <T> Map<Integer, T> byColumn(Map<String, T> byName, String purpose, ReadOptions options) {
    Map<Integer, T> declared = new HashMap<>();
    if (byName.isEmpty()) {
      return declared;
    }
    List<String> all = IntStream.range(0, alignment.width()).mapToObj(alignment::name).toList();
    Names names = new Names(all);
    for (Map.Entry<String, T> type : byName.entrySet()) {
      int column = PartAlignment.only(names, type.getKey(), options.location());
      if (column < 0 && options.incremental() != null && options.missingIsBlank()) {
        // Only the files of other runs have it.
        continue;
      } else if (column < 0) {
        throw PartAlignment.noColumn(options, type.getKey(), purpose, all);
      }
      declared.put(column, type.getValue());
    }
    return declared;
  }
}
