package dev.tenon.expr;

/** One slot of a plan's rows. Fields are told apart by identity; the label only names it in SQL. */
public final class Field implements Expr {
  private final String label;

  public Field(String label) {
    this.label = label;
  }

  public String label() {
    return label;
  }

  @Override
  public String toString() {
    return label;
  }
}
