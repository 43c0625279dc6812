package dev.tenon.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.problem.Confinement;
import dev.tenon.run.Pipeline;
import dev.tenon.run.RunSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ConnectionTest extends OnBroker {

  private Pipeline withLogin(String login) {
    return connected(
        "kafka: '%s', security.protocol: SASL_PLAINTEXT, sasl.mechanism: PLAIN, sasl.jaas.config: 'org.apache.kafka.common.security.plain.PlainLoginModule required username=\"tenon\" %s;'"
            .formatted(BROKER.saslAddress(), login),
        clicks(""),
        APPEND);
  }

  @Test
  void passesALoginOnAndKeepsItsSecret() throws IOException {
    topic.send("{'n':1}");
    for (String wrong : List.of("password=\"hunter2\"", "password=my hunter2 x")) {
      assertThatThrownBy(withLogin(wrong)::run)
          .hasMessageContaining("cannot reach")
          .hasMessageNotContaining("hunter2")
          .hasNoCause();
    }
    withLogin("password=\"" + LocalBroker.PASSWORD + "\"").run();
    assertThat(result()).containsExactly("n", "1");
    try (Stream<Path> files = Files.walk(folder.resolve(".tenon"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        assertThat(new String(Files.readAllBytes(file), UTF_8))
            .doesNotContain("hunter2", LocalBroker.PASSWORD);
      }
    }
  }

  @Test
  void filesThatSettingsNameMustBeWithinTheConfinement() throws IOException {
    RunSettings confined = settings().withConfinement(Confinement.to(List.of(folder)));
    String outside = folder.resolveSibling("elsewhere").toString();
    for (String setting :
        List.of(
            "ssl.truststore.location: ../trust.jks",
            "sasl.jaas.config: 'a.B required keyTab=\"" + outside + "\";'",
            "sasl.oauthbearer.token.endpoint.url: 'file:" + outside + "'")) {
      assertStops(
          connected("kafka: '" + BROKER.address() + "', " + setting, clicks("")).with(confined),
          "outside the folders");
    }
  }

  @Test
  void namesWhatIsWrong() {
    String broker = "kafka: '" + BROKER.address() + "', ";
    assertStops(
        connected(broker + "security.protocl: SSL", clicks("")), "did you mean security.protocol");
    assertStops(
        connected(broker + "isolation.level: read_uncommitted", clicks("")),
        "cannot set isolation.level");
    assertStops(connected("user: me", clicks("")), "names no broker");
    assertStops(pipeline("a: {read: 'kafka:event/a'}"), "did you mean events");
    assertStops(pipeline("a: {read: 'kafka:events'}"), "does not name a topic");
    assertStops(
        pipeline("a: {read: 'kafka:events/" + topic.name() + "x'}"),
        "did you mean " + topic.name());
    assertStops(pipeline(clicks("sheet: a")), "sheet: does not apply");
    assertStops(pipeline(clicks("start: soon")), "start: cannot be");
    assertStops(pipeline(clicks("metadata: headers")), "metadata cannot be \"headers\"");

    assertStops(pipeline("a: {read: a.csv, start: latest}"), "only for a topic");
  }

  @Test
  void listsTopics() {
    assertThat(pipeline(clicks("")).topics("events")).contains(topic.name()).isSorted();
  }
}
