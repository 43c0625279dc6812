package dev.tenon.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.UnsupportedCallbackException;
import javax.security.auth.login.AppConfigurationEntry;
import org.apache.kafka.common.security.auth.AuthenticateCallbackHandler;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerValidatorCallback;
import org.apache.kafka.common.security.oauthbearer.internals.secured.BasicOAuthBearerToken;

/** An OAuth server on loopback, for the grant of client credentials. */
final class TokenServer implements AutoCloseable {
  static final String SECRET = "battery-staple";
  private static final long EXPIRY = Instant.parse("2100-01-01T00:00:00Z").getEpochSecond();

  private final HttpServer server;

  TokenServer() throws IOException {
    InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    server = HttpServer.create(new InetSocketAddress(loopback, 0), 0);
    server.createContext("/token", TokenServer::answer);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/token";
  }

  /** A refusal quotes the credentials, as a careless server's does. */
  private static void answer(HttpExchange exchange) throws IOException {
    String header = exchange.getRequestHeaders().getFirst("Authorization");
    String[] login =
        new String(Base64.getDecoder().decode(header.substring("Basic ".length())), UTF_8)
            .split(":", 2);
    boolean known = login[1].equals(SECRET);
    String body =
        known
            ? "{\"access_token\":\"%s\"}".formatted(tokenOf(login[0]))
            : "{\"error\":\"invalid_client\",\"error_description\":\"the client secret %s in %s is wrong\"}"
                .formatted(login[1], header);
    exchange.sendResponseHeaders(known ? 200 : 401, 0);
    exchange.getResponseBody().write(body.getBytes(UTF_8));
    exchange.close();
  }

  private static String tokenOf(String client) {
    String claims = "{\"sub\":\"%s\",\"exp\":%d}".formatted(client, EXPIRY);
    return encoded("{\"alg\":\"HS256\"}") + "." + encoded(claims) + "." + encoded("signature");
  }

  private static String encoded(String part) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(part.getBytes(UTF_8));
  }

  @Override
  public void close() {
    server.stop(0);
  }

  /** The broker's side, which admits only the token of the client tenon. */
  public static final class Validator implements AuthenticateCallbackHandler {
    @Override
    public void configure(
        Map<String, ?> settings, String mechanism, List<AppConfigurationEntry> logins) {}

    @Override
    public void handle(Callback[] callbacks) throws UnsupportedCallbackException {
      for (Callback callback : callbacks) {
        if (!(callback instanceof OAuthBearerValidatorCallback check)) {
          throw new UnsupportedCallbackException(callback);
        } else if (check.tokenValue().equals(tokenOf("tenon"))) {
          check.token(
              new BasicOAuthBearerToken(
                  check.tokenValue(), Set.of(), EXPIRY * 1000, "tenon", null));
        } else {
          check.error("invalid_token", null, null);
        }
      }
    }

    @Override
    public void close() {}
  }
}
