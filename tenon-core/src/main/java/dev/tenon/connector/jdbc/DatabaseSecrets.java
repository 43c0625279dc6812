package dev.tenon.connector.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A connection's passwords and tokens, which are struck out of whatever its driver says. */
final class DatabaseSecrets {
  private static final String SECRET_NAME =
      "(?i)[\\w.-]*(?:pass|pwd|secret|token|key|credential)[\\w.-]*";
  private static final List<Pattern> IN_URL =
      List.of(
          Pattern.compile(SECRET_NAME + "=([^&]+)"),
          Pattern.compile(SECRET_NAME + "=([^&;)]+)"),
          Pattern.compile(SECRET_NAME + "=\\{(.+?)}"),
          Pattern.compile("//[^:/]*:(.+)@"),
          Pattern.compile(":[^:/]+/(.+)@"));

  private final String url;
  private final List<String> secrets = new ArrayList<>();

  DatabaseSecrets(String url, Map<String, String> settings) {
    this.url = url;
    settings.forEach(
        (name, value) -> {
          if (name.matches(SECRET_NAME)) {
            secrets.add(value);
          }
        });
    for (Pattern pattern : IN_URL) {
      for (Matcher found = pattern.matcher(url); found.find(); ) {
        secrets.add(found.group(1));
        secrets.add(decoded(found.group(1)));
      }
    }
    secrets.removeIf(String::isEmpty);
    secrets.sort(Comparator.comparingInt(String::length).reversed());
  }

  private static String decoded(String value) {
    try {
      return URLDecoder.decode(value, UTF_8);
    } catch (IllegalArgumentException e) {
      return value;
    }
  }

  /** The whole URL goes too, as it may hold a secret under a name that is not known here. */
  String strikeOut(String text) {
    String safe = text.replace(url, "(the URL)").replaceAll("jdbc:\\w+:\\S+", "(the URL)");
    for (String secret : secrets) {
      safe = safe.replace(secret, "***");
    }
    return safe;
  }
}
