package dev.tenon.plan;

/**
 * Where some consecutive rows came from, in a form that outlasts the file.
 *
 * @param byLine whether they stood one to a line, from the second
 */
public record RowOrigin(String name, long rows, boolean byLine) {

  /** Rows count from 0. */
  public String place(long row) {
    return byLine ? name + ":" + (row + 2) : name + ", row " + (row + 1);
  }
}
