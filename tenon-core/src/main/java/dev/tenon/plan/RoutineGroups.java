package dev.tenon.plan;

import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** Cuts what a routine is fed into its groups, and gives them to its work one by one. */
public final class RoutineGroups {
  private final Iterator<ResultRow> feed;
  private final int width;
  private @Nullable ResultRow next;

  /** The first so many cells of a row say which group it is in. */
  public RoutineGroups(Iterator<ResultRow> feed, int width) {
    this.feed = feed;
    this.width = width;
    advance();
  }

  /** False once there are no more. */
  public boolean runNext(RoutineCode work, RoutineCode.Outlet outlet) {
    if (next == null) {
      return false;
    }
    List<@Nullable String> key = next.cells().subList(0, width);
    Iterator<ResultRow> group =
        new Iterator<>() {
          @Override
          public boolean hasNext() {
            return next != null && next.cells().subList(0, width).equals(key);
          }

          @Override
          public ResultRow next() {
            if (next == null || !hasNext()) {
              throw new NoSuchElementException();
            }
            ResultRow row = new ResultRow(next.cells().subList(width, next.cells().size()));
            advance();
            return row;
          }
        };
    work.run(group, outlet);
    group.forEachRemaining(unread -> {});
    return true;
  }

  private void advance() {
    next = feed.hasNext() ? feed.next() : null;
  }
}
