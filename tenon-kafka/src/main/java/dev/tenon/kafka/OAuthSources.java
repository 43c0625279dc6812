package dev.tenon.kafka;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Lets Kafka's client use the token server and the files that a connection names.
 *
 * <p>The client takes only those that two system properties list, and both are empty at first. A
 * list that whoever started Java has set is theirs, and stays as it is.
 */
final class OAuthSources {
  private static final String URLS = "org.apache.kafka.sasl.oauthbearer.allowed.urls";
  private static final String FILES = "org.apache.kafka.sasl.oauthbearer.allowed.files";
  private static final List<String> UNSET =
      Stream.of(URLS, FILES).filter(list -> System.getProperty(list) == null).toList();

  private OAuthSources() {}

  /** The settings' files must have passed the confinement. */
  static synchronized void allow(Map<String, String> settings) {
    settings.forEach(
        (key, value) -> {
          if (key.equals("sasl.oauthbearer.token.endpoint.url")) {
            add(URLS, value);
          } else if (key.startsWith("sasl.oauthbearer.") && key.endsWith(".file")) {
            add(FILES, value);
          }
        });
  }

  private static void add(String list, String source) {
    if (UNSET.contains(list)) {
      Set<String> all = new LinkedHashSet<>(List.of(System.getProperty(list, "").split(",", -1)));
      all.add(source.strip());
      all.remove("");
      System.setProperty(list, String.join(",", all));
    }
  }
}
