package dev.tenon.step;

import dev.tenon.problem.Wording;
import dev.tenon.yaml.Text;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads lengths of time, such as {@code 90s} or {@code 7d}. */
public final class Durations {
  private static final Pattern DURATION =
      Pattern.compile("(?i)(\\d{1,7}(?:\\.\\d{1,3})?) ?([smhd])");
  private static final Map<String, Long> SECONDS =
      Map.of("s", 1L, "m", 60L, "h", 3600L, "d", 86_400L);

  private Durations() {}

  public static long microseconds(Text length) {
    Matcher duration = DURATION.matcher(length.value().strip());
    if (!duration.matches() || duration.group(2).equals("M")) {
      throw length
          .problem(Wording.quoted(length.value()) + " is not a length of time")
          .exception("write a number and s, m (minutes), h or d, as in 7d");
    }
    long seconds = Objects.requireNonNull(SECONDS.get(duration.group(2).toLowerCase(Locale.ROOT)));
    return new BigDecimal(duration.group(1)).movePointRight(6).longValue() * seconds;
  }
}
