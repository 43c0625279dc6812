package dev.tenon.ledger;

/** A ledger as one page. */
public final class HtmlReport {
  private HtmlReport() {}

  public static String of(Ledger ledger) {
    return "";
  }
}
