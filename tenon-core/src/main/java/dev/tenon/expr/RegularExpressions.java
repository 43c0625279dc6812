package dev.tenon.expr;

import dev.tenon.problem.TenonException;
import dev.tenon.yaml.Span;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Accepts the patterns that both Java and the engine read, so that none fails in mid-run. */
final class RegularExpressions {
  private static final int MOST_REPEATS = 1000;
  private static final Pattern ESCAPE =
      Pattern.compile("(?s)\\\\(Q.*?(\\\\E|\\z)|[pPx]\\{[^}]*}|.)");
  private static final Pattern KNOWN_ESCAPE =
      Pattern.compile(
          "(?s)\\\\([QxaftnrvdDsSwWbBAz0].*|[pP](\\{(?!Cn)[A-Z][a-z]?})?|[\\p{Punct} ])");
  private static final Pattern BACKTRACKING = Pattern.compile("\\(\\?<?[=!>]|[*+?}]\\+");
  private static final Pattern UNKNOWN_FLAG = Pattern.compile("\\(\\?[ims-]*[duxU]");
  private static final Pattern NAMED_GROUP = Pattern.compile("\\(\\?<\\w+>");
  private static final Pattern STRAY_COUNT =
      Pattern.compile("(?:^|[(|*+?]|\\{[\\d,]+})\\{[\\d,]+}");
  private static final Pattern COUNT_OR_CHARACTER = Pattern.compile("(?s)\\{(?:\\d*,)?(\\d+),?}|.");
  private static final String NO_BACKTRACKING =
      "lookarounds, back-references and possessive repeats are not supported";

  private RegularExpressions() {}

  static Pattern checked(String pattern, Span span) {
    Matcher escape = ESCAPE.matcher(pattern);
    while (escape.find()) {
      if (escape.group().matches("\\\\[1-9k]")) {
        throw cannotHold(escape.group(), NO_BACKTRACKING, span);
      }
      if (!KNOWN_ESCAPE.matcher(escape.group()).matches()) {
        throw cannotHold(escape.group(), "use \\d, \\s, \\w, \\b, \\p{L} or \\x{00a0}", span);
      }
    }
    String skeleton = escape.replaceAll("x").replaceAll("\\[[^\\]]*\\]", "x");
    refuse(BACKTRACKING.matcher(skeleton), NO_BACKTRACKING, span);
    refuse(UNKNOWN_FLAG.matcher(skeleton), "the flags are (?i), (?m) and (?s)", span);
    refuse(NAMED_GROUP.matcher(skeleton), "leave out the name: groups go by number", span);
    refuse(STRAY_COUNT.matcher(skeleton), "a count follows one character or a group", span);
    checkCounts(skeleton, span);
    try {
      return Pattern.compile(pattern);
    } catch (PatternSyntaxException e) {
      throw span.problem("this is not a regular expression: " + e.getDescription())
          .exception("put \\ before a character such as ( [ . * to match it as it is");
    }
  }

  /** A group's count multiplies those within it. */
  private static void checkCounts(String skeleton, Span span) {
    Deque<Double> outer = new ArrayDeque<>();
    double most = 1;
    double last = 1;
    Matcher piece = COUNT_OR_CHARACTER.matcher(skeleton);
    while (piece.find()) {
      if (piece.group(1) != null) {
        last *= Double.parseDouble(piece.group(1));
      } else if (piece.group().equals("(")) {
        outer.push(most);
        most = 1;
        last = 1;
      } else if (piece.group().equals(")") && !outer.isEmpty()) {
        last = most;
        most = outer.pop();
      } else {
        last = 1;
      }
      if (last > MOST_REPEATS) {
        throw cannotHold(
            piece.group(), "a count, times any within it, can be at most " + MOST_REPEATS, span);
      }
      most = Math.max(most, last);
    }
  }

  private static void refuse(Matcher unsupported, String hint, Span span) {
    if (unsupported.find()) {
      throw cannotHold(unsupported.group(), hint, span);
    }
  }

  private static TenonException cannotHold(String piece, String hint, Span span) {
    return span.problem("a regular expression cannot hold " + piece).exception(hint);
  }
}
