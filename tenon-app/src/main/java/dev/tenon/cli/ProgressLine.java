package dev.tenon.cli;

import dev.tenon.problem.Wording;
import java.io.PrintStream;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar that appears only for slow work, and is erased at the end. */
final class ProgressLine {
  private static final long QUIET_NANOS = 700_000_000;
  private static final int WIDTH = 72;
  private static final int ACTIVITY_WIDTH = 24;
  private static final String CLEAR = "\r\033[K";
  private static final String WRAP_OFF = "\033[?7l";
  private static final String WRAP_ON = "\033[?7h";

  private final PrintStream terminal;
  private final long start = System.nanoTime();
  private @Nullable ProgressBar bar;
  private volatile boolean ended;

  ProgressLine(PrintStream terminal) {
    this.terminal = terminal;
  }

  synchronized void show(String activity, double done) {
    if (ended || activity.isEmpty() || System.nanoTime() - start < QUIET_NANOS) {
      return;
    }
    if (bar == null) {
      bar =
          new ProgressBarBuilder()
              .setInitialMax(100)
              .setStyle(ProgressBarStyle.ASCII)
              .hideEta()
              .setUpdateIntervalMillis(100)
              .continuousUpdate()
              .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH))
              .build();
    }
    // A file's folders would leave no room for its name.
    String label =
        Wording.printable(activity.replaceFirst(" .*[/\\\\]", " ")) + " ".repeat(ACTIVITY_WIDTH);
    bar.setExtraMessage(label.substring(0, ACTIVITY_WIDTH))
        .stepTo(Math.round(Math.min(1, done) * 100));
  }

  private void draw(String line) {
    synchronized (terminal) {
      if (!ended) {
        // A line that wrapped in a narrow window could not be cleared.
        terminal.print(CLEAR + WRAP_OFF + line + WRAP_ON);
        terminal.flush();
      }
    }
  }

  synchronized void end() {
    synchronized (terminal) {
      if (bar != null && !ended) {
        terminal.print(CLEAR);
        terminal.flush();
      }
      ended = true;
    }
    if (bar != null) {
      bar.close();
      bar = null;
    }
  }
}
