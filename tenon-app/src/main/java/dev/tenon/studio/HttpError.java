package dev.tenon.studio;

import io.javalin.http.HttpResponseException;

/** Ends a request with this HTTP status and message. */
final class HttpError extends HttpResponseException {
  private static final long serialVersionUID = 1L;

  HttpError(int status, String message) {
    super(status, message);
  }
}
