package dev.tenon.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A connection's address and secrets, which are struck out of whatever Kafka's client says. */
final class BrokerSecrets {
  private static final Pattern SECRET_SETTING =
      Pattern.compile("^kafka$|password|passphrase|secret|\\.key$|endpoint\\.url$");

  /** How a login starts: its module's class, and a flag. */
  private static final Pattern MODULE =
      Pattern.compile("^\\s*[\\w.$]+\\s+(?i:required|requisite|sufficient|optional)\\b");

  private static final Pattern OPTION =
      Pattern.compile("\\s*([\\w.-]+)\\s*=\\s*(?:\"([^\"\\\\]*)\"|([\\w.$-]+))");
  private static final Pattern PUBLIC_OPTION =
      Pattern.compile("username|clientId|scope|principal|serviceName|keyTab|(use|store)Key(Tab)?");

  /** A web token, or the credentials of an HTTP header, which a server may quote. */
  private static final Pattern TOKEN =
      Pattern.compile("eyJ[\\w-]+\\.[\\w.-]+|(?<=Basic |Bearer )[\\w+/.~-]*[\\dA-Z][\\w+/.~=-]*");

  private final List<String> secrets = new ArrayList<>();

  BrokerSecrets(Map<String, String> settings) {
    settings.forEach(
        (key, value) -> {
          if (key.equals("sasl.jaas.config")) {
            addLogin(MODULE.matcher(value).replaceFirst(""));
          } else if (SECRET_SETTING.matcher(key).find()) {
            add(value);
          }
        });
    secrets.removeIf(String::isBlank);
    secrets.sort(Comparator.comparingInt(String::length).reversed());
  }

  /**
   * Of options that are well formed, only the values are secret. Otherwise any word may be part of
   * a password, and the client quotes the one that it stumbles over.
   */
  private void addLogin(String options) {
    for (Matcher option = OPTION.matcher(options); option.find(); ) {
      if (!PUBLIC_OPTION.matcher(option.group(1)).matches()) {
        add(option.group(2) == null ? option.group(3) : option.group(2));
      }
    }
    if (!OPTION.matcher(options).replaceAll("").matches("\\s*;?\\s*")) {
      secrets.addAll(List.of(options.split("[^\\p{L}\\p{N}]+", -1)));
    }
  }

  private void add(String secret) {
    secrets.add(secret.strip());
    secrets.add(URLEncoder.encode(secret.strip(), UTF_8));
  }

  String strikeOut(String message) {
    String clean = TOKEN.matcher(message).replaceAll("***");
    for (String secret : secrets) {
      clean =
          clean.replaceAll("(?i)(?<!\\p{Alnum})" + Pattern.quote(secret) + "(?!\\p{Alnum})", "***");
    }
    return clean;
  }
}
