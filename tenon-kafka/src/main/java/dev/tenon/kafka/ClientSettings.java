package dev.tenon.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.plan.Connection;
import dev.tenon.problem.Confinement;
import dev.tenon.problem.Problem;
import dev.tenon.problem.Suggestions;
import dev.tenon.problem.Wording;
import java.io.File;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.IsolationLevel;

/** A connection's settings, checked, and as each of Kafka's clients takes them. */
final class ClientSettings {
  private static final String ADDRESS = "kafka";
  private static final String TIMEOUT = "default.api.timeout.ms";
  private static final String TRANSACTIONAL_ID = "transactional.id";

  /** The guarantees rest on these, or they would read files that no confinement sees. */
  private static final Pattern RESERVED =
      Pattern.compile(
          "bootstrap\\..*|isolation\\.level|enable\\.(auto\\.commit|idempotence)|auto\\.offset\\.reset"
              + "|acks|group\\..*|(key|value)\\.(de)?serializer|config\\.providers.*");

  private static final Pattern NAMED_FILE =
      Pattern.compile("(?i)(?:\\b(?:keyTab|ticketCache)\\s*=\\s*\"?|^file:(?://)?)([^\";]+)");

  /** The wait is short because only messages that are known to be there are fetched. */
  private static final Map<String, String> CONSUMER_DEFAULTS =
      Map.of("fetch.max.wait.ms", "10", "max.poll.records", "10000", "receive.buffer.bytes", "-1");

  private final String name;
  private final Map<String, String> given;
  private final Map<String, String> client = new HashMap<>();

  ClientSettings(Connection connection, Path folder, Confinement confinement) {
    name = connection.name();
    given = connection.settings();
    if (given.getOrDefault(ADDRESS, "").isBlank()) {
      throw Problem.of("the connection " + name + " names no broker")
          .exception("give it kafka: \"HOST:PORT\"");
    }
    client.put(TIMEOUT, "15000");
    given.forEach(
        (key, value) -> {
          if (key.equals(ADDRESS)) {
            client.put("bootstrap.servers", value);
          } else {
            checkKey(key);
            client.put(key, withCheckedFiles(key, value, folder, confinement));
          }
        });
    if (!client.getOrDefault(TIMEOUT, "").matches("[1-9]\\d{0,8}")) {
      throw Problem.of(TIMEOUT + " must be a number of milliseconds").exception();
    }
    client.putIfAbsent("request.timeout.ms", Long.toString(timeout().toMillis()));
    OAuthSources.allow(client);
  }

  private static void checkKey(String key) {
    Set<String> known = new TreeSet<>(ConsumerConfig.configNames());
    known.addAll(ProducerConfig.configNames());
    known.addAll(AdminClientConfig.configNames());
    if (RESERVED.matcher(key).matches()) {
      throw Problem.of("a connection cannot set " + Wording.printable(key))
          .exception("remove it: Tenon keeps its own offsets, and sets what exactly-once needs");
    } else if (!known.contains(key)) {
      throw Problem.of("Kafka's client has no setting " + Wording.quoted(key))
          .exception(
              Suggestions.nearest(key, known)
                  .map(near -> "did you mean " + near + "?")
                  .orElse("use the client's own names, such as security.protocol"));
    }
  }

  /**
   * Checks every file that the setting names. A key store's path is resolved against the pipeline's
   * folder.
   */
  private String withCheckedFiles(String key, String value, Path folder, Confinement confinement) {
    String what = "a file that the connection " + name + " names";
    for (Matcher found = NAMED_FILE.matcher(value); found.find(); ) {
      String escaped = found.group(1).replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25");
      confinement.check(new File(URLDecoder.decode(escaped, UTF_8).strip()).toPath(), what);
      confinement.check(new File(found.group(1).strip()).toPath(), what);
    }
    if (!key.endsWith(".location") && !key.endsWith(".file")) {
      return value;
    }
    Path file = folder.resolve(value).toAbsolutePath();
    confinement.check(file, what);
    return file.toString();
  }

  /** How long the broker may stay silent. */
  Duration timeout() {
    return Duration.ofMillis(Long.parseLong(client.getOrDefault(TIMEOUT, "")));
  }

  Map<String, Object> forAdmin() {
    return with(Map.of());
  }

  Map<String, Object> forConsumer(IsolationLevel isolation) {
    Map<String, Object> all = with(CONSUMER_DEFAULTS);
    all.put("isolation.level", isolation.toString());
    all.put("enable.auto.commit", "false");
    all.put("auto.offset.reset", "none");
    all.put("allow.auto.create.topics", "false");
    return all;
  }

  /** The connection's own transactional id, which an access rule may demand, is a prefix. */
  String transactionalId(String sender) {
    return client.getOrDefault(TRANSACTIONAL_ID, "tenon") + "-" + sender;
  }

  Map<String, Object> forProducer(String sender) {
    Map<String, Object> all =
        with(
            Map.of(
                "batch.size", "262144",
                "max.block.ms", Long.toString(timeout().toMillis()),
                "transaction.timeout.ms", "600000"));
    all.put(TRANSACTIONAL_ID, transactionalId(sender));
    return all;
  }

  private Map<String, Object> with(Map<String, String> defaults) {
    Map<String, Object> all = new HashMap<>(defaults);
    all.put("enable.metrics.push", "false");
    all.putAll(client);
    return all;
  }

  /** Hides the address and the secrets. */
  String redact(String message) {
    return new BrokerSecrets(given).strikeOut(message);
  }
}
