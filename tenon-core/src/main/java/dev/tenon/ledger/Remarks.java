package dev.tenon.ledger;

import dev.tenon.problem.Wording;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Puts a step's findings into a few sentences. */
public final class Remarks {
  private static final int EXAMPLES = 3;

  private Remarks() {}

  public static List<String> of(StepAccount step) {
    List<String> remarks = new ArrayList<>();
    for (InputAccount input : step.inputs()) {
      if (input.folded() > 0) {
        remarks.add(
            Wording.count(input.folded(), "row")
                + " of "
                + input.name()
                + " share a key, and were folded together");
      }
    }
    Findings findings = step.findings();
    if (findings != null) {
      addFanOut(findings.fanOut(), remarks);
      addConflicts(findings.conflicts(), remarks);
      addMissReasons(findings.missReasons(), remarks);
      addNearMisses(findings, remarks);
      if (findings.advice() != null) {
        remarks.add(findings.advice());
      }
    }
    remarks.addAll(step.notes());
    return remarks;
  }

  private static void addFanOut(Findings.@Nullable FanOut fanOut, List<String> remarks) {
    if (fanOut != null) {
      String largest =
          fanOut.largest().stream()
              .limit(EXAMPLES)
              .map(key -> Wording.quoted(key.key()) + " x" + Wording.number(key.rightRows()))
              .collect(Collectors.joining(", "));
      remarks.add(
          Wording.count(fanOut.keys(), "key")
              + " multiplied rows, adding "
              + Wording.number(fanOut.extraRows())
              + ": "
              + largest);
    }
  }

  private static void addConflicts(List<Findings.Conflict> all, List<String> remarks) {
    List<Findings.Conflict> conflicts =
        all.stream()
            .filter(conflict -> conflict.rows() > 0)
            .sorted(Comparator.comparingLong(conflict -> -conflict.rows()))
            .toList();
    for (Findings.Conflict conflict : conflicts.subList(0, Math.min(EXAMPLES, conflicts.size()))) {
      List<String> winners =
          conflict.wins().entrySet().stream()
              .filter(wins -> wins.getValue() > 0)
              .map(
                  wins ->
                      wins.getKey()
                          + " won"
                          + (wins.getValue() == conflict.rows()
                              ? ""
                              : " " + Wording.number(wins.getValue())))
              .toList();
      remarks.add(
          Wording.count(conflict.rows(), "conflict")
              + " in "
              + conflict.column()
              + "; "
              + Wording.list(winners));
    }
    if (conflicts.size() > EXAMPLES) {
      remarks.add("conflicts in " + Wording.count(conflicts.size() - EXAMPLES, "more column"));
    }
  }

  private static void addMissReasons(Map<String, Long> reasons, List<String> remarks) {
    List<String> found =
        reasons.entrySet().stream()
            .filter(reason -> reason.getValue() > 0)
            .map(reason -> Wording.number(reason.getValue()) + " " + reason.getKey())
            .toList();
    if (!found.isEmpty()) {
      remarks.add("found nothing: " + String.join(", ", found));
    }
  }

  private static void addNearMisses(Findings findings, List<String> remarks) {
    long count = findings.nearMissCount();
    List<String> pairs =
        findings.nearMisses().stream()
            .limit(EXAMPLES)
            .map(
                miss ->
                    "%s (%s) and %s (%s): %s"
                        .formatted(
                            Wording.quoted(miss.left()),
                            miss.leftInput(),
                            Wording.quoted(miss.right()),
                            miss.rightInput(),
                            miss.reason()))
            .toList();
    if (count == 1) {
      remarks.add("1 near miss: " + pairs.get(0));
    } else if (count > 1) {
      remarks.add(
          Wording.number(count) + " near misses" + (count > pairs.size() ? ", such as:" : ":"));
      pairs.forEach(pair -> remarks.add("  " + pair));
    }
    for (Findings.Mend mend : findings.mends()) {
      remarks.add(
          "  "
              + (mend.atLeast() ? "at least " : "")
              + Wording.count(mend.rows(), "more row")
              + " would match with "
              + mend.change());
    }
  }
}
