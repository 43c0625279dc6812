package dev.tenon.studio;

import io.javalin.http.Context;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;

/** Lets in only the page that was opened at the printed address. */
final class AccessGuard {
  private static final int TOKEN_BYTES = 24;
  private static final String BEARER = "Bearer ";
  private static final String POLICY =
      "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; object-src 'none';"
          + " base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

  private final String token;

  AccessGuard() {
    byte[] random = new byte[TOKEN_BYTES];
    new SecureRandom().nextBytes(random);
    token = HexFormat.of().formatHex(random);
  }

  String token() {
    return token;
  }

  /** Runs before every request. The page's own scripts and styles hold nothing of the user's. */
  void check(Context request) {
    request.header("Content-Security-Policy", POLICY);
    request.header("X-Content-Type-Options", "nosniff");
    request.header("Referrer-Policy", "no-referrer");
    request.header("Cross-Origin-Resource-Policy", "same-origin");
    request.header("Cache-Control", "no-store");
    // Stops DNS rebinding: another site can point its name here, but Host still shows it.
    String host = request.header("Host");
    int port = request.req().getLocalPort();
    if (!List.of("127.0.0.1:" + port, "localhost:" + port).contains(String.valueOf(host))) {
      throw new HttpError(403, "the studio answers only at its own address");
    }
    String origin = request.header("Origin");
    if (origin != null && !origin.equals("http://" + host)) {
      throw new HttpError(403, "the studio does not answer other sites");
    }
  }

  void requireToken(Context request) {
    String header = Objects.requireNonNullElse(request.header("Authorization"), "");
    // A download link cannot set a header, so a GET may carry the token in its address.
    String inLink = request.method().name().equals("GET") ? request.queryParam("token") : null;
    String given =
        header.startsWith(BEARER) ? header.substring(BEARER.length()) : String.valueOf(inLink);
    if (!MessageDigest.isEqual(
        given.getBytes(StandardCharsets.UTF_8), token.getBytes(StandardCharsets.UTF_8))) {
      throw new HttpError(403, "open the address that tenon studio printed, with its token");
    }
  }
}
