package dev.tenon.format.layout;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Tells captions from sparse rows. A line with one filled cell is a caption if the body leaves that
 * column empty, types it otherwise, or repeats its labels under each such line.
 *
 * <pre>
 * Men,,     a caption: Young and Old come again under the next such line
 * Young,1,2
 * Old,3,4
 * Women,,
 * Young,5,6
 * </pre>
 */
final class CaptionSearch {
  private final OddLines odd;
  private final BodyProfile profile;
  private final List<OddLines.OddLine> lines;
  private final Set<Integer> fields = new HashSet<>();

  /** Among the odd lines that have no other role. */
  CaptionSearch(OddLines odd, TableHead head, List<OddLines.OddLine> lines, boolean hasTotals) {
    this.odd = odd;
    this.lines = lines;
    profile = head.profile();
    Set<Long> headers =
        odd.lines.stream()
            .filter(each -> head.isRepeatedBy(each.line))
            .map(each -> each.index)
            .collect(Collectors.toSet());
    lines.stream()
        .filter(
            each ->
                each.line.filled == 1
                    && profile.width > 1
                    && !LineRoles.isCaptionByType(each.line, profile))
        .collect(Collectors.groupingBy(each -> each.line.first))
        .forEach(
            (field, lone) -> {
              boolean aboveHeaders =
                  lone.stream()
                      .allMatch(
                          each ->
                              headers.contains(each.index + 1) || headers.contains(each.index + 2));
              // Each stands between an empty row and the rows that it heads.
              boolean placedAsHeadings =
                  (head.hasTitleJustAbove()
                          || (profile.typedColumns() > 0 && mayHeadRows(lone.get(0))))
                      && odd.gaps <= 2L * lone.size() + 1
                      && lone.stream()
                          .allMatch(each -> each.line.afterGap() && !odd.endsBody(each));
              if (aboveHeaders
                  || placedAsHeadings
                  || isUnused(field, lone)
                  || repeatsLabels(lone)
                  || headsEachGroup(lone, hasTotals)
                  || areHeadings(lone)
                  || namesLabels(head, lone)
                  || partsFullRows(lone)) {
                fields.add(field);
              }
            });
  }

  /** The fields in which any lone cell is a caption. */
  Set<Integer> fields() {
    return fields;
  }

  Optional<Line> first() {
    return lines.stream()
        .map(each -> each.line)
        .filter(
            line ->
                LineRoles.isCaptionByType(line, profile)
                    || (line.filled == 1 && fields.contains(line.first)))
        .findFirst();
  }

  /** A lone number or date is a sparse row, unless one starts the body. */
  private static boolean mayHeadRows(OddLines.OddLine first) {
    return first.index == 0 || first.line.kind(first.line.first) == CellKind.TEXT;
  }

  private boolean isUnused(int field, List<OddLines.OddLine> lone) {
    return odd.filled(field) == 0
        && odd.plainRows >= lone.size()
        && lone.get(0).index < odd.rows - lone.size();
  }

  /**
   * Whether such a line starts the body, and each is worded as a heading: {@code Fixed costs:},
   * {@code GEO (Labels)}.
   */
  private boolean areHeadings(List<OddLines.OddLine> lone) {
    return lone.get(0).index == 0
        && odd.plainRows > 2
        && profile.typedColumns() > 0
        && lone.stream()
            .allMatch(
                each -> each.line.label().matches("(?s).*(:| \\.{3}|\\((?i:labels?|codes?)\\))"));
  }

  /** Such as {@code Country,,} just below {@code ,2023,2024}, if no other line is so bare. */
  private boolean namesLabels(TableHead head, List<OddLines.OddLine> lone) {
    OddLines.OddLine first = lone.get(0);
    return lone.size() == 1
        && first.index == 0
        && odd.plainRows > 2
        && odd.requiredNumbers(profile) > 0
        && head.hasHeader()
        && head.header().stream().allMatch(names -> names.first > first.line.first);
  }

  /** Whether such lines start the body and part it into groups of rows that lack no figure. */
  private boolean partsFullRows(List<OddLines.OddLine> lone) {
    IntToLongFunction next = at -> at + 1 < lone.size() ? lone.get(at + 1).index : odd.rows;
    return lone.size() > 1
        && lone.get(0).index == 0
        && odd.plainRows > 5
        && odd.requiredNumbers(profile) > 1
        && lone.stream().allMatch(each -> each.line.kind(each.line.first) == CellKind.TEXT)
        && !profile.isDateOrId(lone.get(0).line.first)
        && IntStream.range(0, lone.size())
            .allMatch(at -> next.applyAsLong(at) - lone.get(at).index > 2);
  }

  private static boolean repeatsLabels(List<OddLines.OddLine> lone) {
    Map<String, Long> below =
        lone.stream()
            .filter(
                each -> !each.below.isEmpty() && each.line.kind(each.line.first) == CellKind.TEXT)
            .collect(Collectors.groupingBy(each -> each.below, Collectors.counting()));
    Set<String> own = lone.stream().map(each -> each.line.label()).collect(Collectors.toSet());
    return own.size() > 1
        && lone.get(0).index <= 3
        && below.entrySet().stream()
            .anyMatch(
                label ->
                    label.getValue() > 1
                        && label.getValue() * 3 > lone.size() * 2L
                        && !own.contains(label.getKey()));
  }

  /**
   * Whether such a line starts the body and each later group, which an empty row or a total parts
   * from the one before.
   */
  private boolean headsEachGroup(List<OddLines.OddLine> lone, boolean hasTotals) {
    Set<Long> totals =
        odd.lines.stream()
            .filter(each -> hasTotals && each.amounts != null)
            .map(each -> each.index)
            .collect(Collectors.toSet());
    List<OddLines.OddLine> later = lone.subList(1, lone.size());
    long parted =
        later.stream()
            .filter(
                each ->
                    (each.line.afterGap() && odd.gaps * 2 < odd.rows)
                        || totals.contains(each.index - 1))
            .count();
    return lone.get(0).index == 0
        && profile.typedColumns() > 0
        && !later.isEmpty()
        && parted * 2 >= later.size()
        && lone.get(lone.size() - 1).index < odd.rows - 1;
  }
}
