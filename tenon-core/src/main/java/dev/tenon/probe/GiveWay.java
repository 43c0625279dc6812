package dev.tenon.probe;

/** The data is not as simple as its types suggested, so the engine must take over. */
final class GiveWay extends RuntimeException {
  private static final long serialVersionUID = 1L;

  GiveWay() {
    super(null, null, false, false);
  }
}
