package dev.tenon.format.excel;

import java.nio.file.Path;
import java.util.function.Predicate;
import org.w3c.dom.Element;

/**
 * A sheet as a write leaves it.
 *
 * @param frame its XML without the rows
 * @param rows a scratch file with their XML
 * @param before the header and rows that it had
 * @param after the header and rows that it has
 * @param changes whether the write changed any cell of an area
 * @param keepsRows whether any old row is among them
 * @param changedFormulas whether it added a formula, or wrote over one
 */
record WrittenSheet(
    Element frame,
    Path rows,
    Area before,
    Area after,
    Predicate<Area> changes,
    boolean keepsRows,
    boolean changedFormulas) {
  /** The area fitted to the new rows if it held all of the old, header included; else itself. */
  Area follow(Area area) {
    boolean held =
        area.top() == before.top() && area.bottom() >= before.bottom() && area.overlaps(before);
    return !held
        ? area
        : new Area(
            area.top(),
            area.left(),
            area.bottom() == before.bottom()
                ? Math.max(after.bottom(), after.top() + 1)
                : Math.max(area.bottom(), after.bottom()),
            area.right() == before.right() ? Math.max(area.left(), after.right()) : area.right());
  }

  /** Brings the frame's own account of the cells up to date. */
  void fitFrame() {
    for (Element filter : Dom.all(frame, "autoFilter")) {
      filter.setAttribute("ref", follow(Area.of(filter.getAttribute("ref"))).reference());
    }
  }
}
