package dev.tenon.format.layout;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Finds figures just below a table that are neither totals nor plainly its rows.
 *
 * <pre>
 * 2023      12  25
 * 2024      14  27
 * % change  17   8    words where every row has its period
 * </pre>
 */
final class WorkingsSearch {
  /** Only so many of a table's last lines are judged. */
  static final int LAST_LINES = 10;

  private final OddLines odd;
  private final BodyProfile profile;

  WorkingsSearch(OddLines odd, BodyProfile profile) {
    this.odd = odd;
    this.profile = profile;
  }

  /** The first such line among the odd ones that have no role, above so many notes. */
  Optional<Line> first(List<OddLines.OddLine> lines, int notes) {
    for (OddLines.OddLine each : lines) {
      long left = odd.rows - notes - each.index;
      if (each.line.filled > 1
          && left <= LAST_LINES
          && each.index > left + 2
          && (endsSeries(each, lines) || isNarrowAndApart(each))) {
        return Optional.of(each.line);
      }
    }
    return Optional.empty();
  }

  /** Whether it starts the only lines with words for a period, in a table of figures alone. */
  private boolean endsSeries(OddLines.OddLine each, List<OddLines.OddLine> lines) {
    int field = each.line.first;
    return (profile.kind(field) == CellKind.DATE || profile.isYears(field))
        && profile.conflicts(each.line, field)
        && !each.line.hasDigit(field)
        && odd.endsBody(each)
        && IntStream.range(0, profile.fields()).noneMatch(at -> profile.kind(at) == CellKind.TEXT)
        && lines.stream()
            .noneMatch(
                other ->
                    other.index < each.index
                        && other.line.filled > 1
                        && profile.conflicts(other.line, field));
  }

  /** Whether the first empty row sets it apart, and it lacks half the cells that rows have. */
  private boolean isNarrowAndApart(OddLines.OddLine each) {
    Line line = each.line;
    long lacking =
        IntStream.range(0, profile.fields())
            .filter(field -> !line.isFilled(field) && odd.filled(field) >= each.index)
            .count();
    return line.afterGap()
        && line.hasAmounts()
        && lacking >= line.filled
        && line.count(
                field -> line.kind(field) == CellKind.DATE && profile.kind(field) == CellKind.DATE)
            == 0
        && odd.lines.stream()
            .noneMatch(
                other -> other.index > 0 && other.index < each.index && other.line.afterGap());
  }
}
