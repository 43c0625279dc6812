package dev.tenon.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.problem.TenonException;
import dev.tenon.run.Pipeline;
import java.io.IOException;
import java.util.List;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LoginTest extends OnBroker {
  private static final String WRONG = "the-hunter2-secret";
  private static final String OAUTH_MODULE =
      "org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule required";

  private TestTopic out;

  @BeforeEach
  void sendAMessage() {
    topic.send("{'n':1}");
    out = newTopic(1);
  }

  private Pipeline copying(String connection) {
    return connected(connection, clicks(""), "out: {write: " + at(out) + "}");
  }

  private static String store(String kind, String password) {
    return ", ssl.%1$s.location: '%2$s', ssl.%1$s.password: %3$s"
        .formatted(kind, BROKER.keyStore(), password);
  }

  private static String sasl(String mechanism, String login) {
    return "kafka: '%s', security.protocol: SASL_SSL, sasl.mechanism: %s, sasl.jaas.config: '%s'"
            .formatted(BROKER.saslTlsAddress(), mechanism, login)
        + store("truststore", LocalBroker.PASSWORD);
  }

  private static String oauth(String url, String options) {
    return sasl("OAUTHBEARER", OAUTH_MODULE + options + ";")
        + ", sasl.login.callback.handler.class: org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginCallbackHandler"
        + ", sasl.oauthbearer.token.endpoint.url: '%s'".formatted(url);
  }

  private static String client(String id, String secret) {
    return ", sasl.oauthbearer.client.credentials.client.id: %s, sasl.oauthbearer.client.credentials.client.secret: %s"
        .formatted(id, secret);
  }

  private void assertRefused(String connection, String... reason) {
    assertThatThrownBy(copying(connection)::run)
        .isInstanceOf(TenonException.class)
        .hasMessageContainingAll(reason)
        .hasMessageNotContainingAny(
            "hunter2", LocalBroker.PASSWORD, TokenServer.SECRET, "eyJ", "\\tat ")
        .hasNoCause();
  }

  @Test
  void byACertificate() {
    String tls = "kafka: '" + BROKER.tlsAddress() + "', security.protocol: SSL";
    String trusting = tls + store("truststore", LocalBroker.PASSWORD);
    assertRefused(tls, "SSL handshake failed", "certification path");
    assertRefused(tls + store("truststore", WRONG), "password was incorrect");
    copying(trusting + store("keystore", LocalBroker.PASSWORD)).run();
    assertThat(out.committed()).containsExactly("{\"n\":1}");
  }

  @Test
  void byScramOverTls() {
    ScramCredentialInfo scram = new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_256, 4096);
    topic.administer(
        admin ->
            admin
                .alterUserScramCredentials(
                    List.of(new UserScramCredentialUpsertion("tenon", scram, LocalBroker.PASSWORD)))
                .all());
    String login =
        "org.apache.kafka.common.security.scram.ScramLoginModule required username=\"tenon\" password=\"%s\";";
    assertRefused(
        sasl("SCRAM-SHA-256", login.formatted(WRONG)), "invalid credentials", "SCRAM-SHA-256");
    assertRefused(
        sasl("SCRAM-SHA-256", login.replace("ScramLogin", "Scram").formatted(WRONG)),
        "org.apache.kafka.common.security.scram.ScramModule");
    copying(sasl("SCRAM-SHA-256", login.formatted(LocalBroker.PASSWORD))).run();
    assertThat(out.committed()).containsExactly("{\"n\":1}");
  }

  /** Through the launcher, as the broker's own jars would make up for any that Tenon lacks. */
  @Test
  void byOAuth() throws IOException {
    try (TokenServer tokens = new TokenServer()) {
      copying(oauth(tokens.url(), "") + client("tenon", TokenServer.SECRET));
      try (WatchProcess watch = new WatchProcess(file(), BROKER.address())) {
        watch.awaitOutput("1 message");
      }
    }
    assertThat(out.committed()).containsExactly("{\"n\":1}");
  }

  @Test
  void aRefusedOAuthLoginGivesTheReasonAndNoSecret() throws IOException {
    try (TokenServer tokens = new TokenServer()) {
      String reason = "the client secret *** in Basic *** is wrong";
      assertRefused(oauth(tokens.url(), "") + client("tenon", WRONG), "invalid_client", reason);
      assertRefused(
          oauth(tokens.url(), " clientId=\"tenon\" clientSecret=\"" + WRONG + "\""), reason);
      assertRefused(
          oauth(tokens.url(), "") + client("stranger", TokenServer.SECRET), "invalid_token");
    }
  }
}
