package dev.tenon.engine.streaming;

/** The data is not as simple as its types suggested, so the engine must take over. */
final class FallBackToEngine extends RuntimeException {
  private static final long serialVersionUID = 1L;

  FallBackToEngine() {
    super(null, null, false, false);
  }
}
