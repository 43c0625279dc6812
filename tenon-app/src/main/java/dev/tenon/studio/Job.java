package dev.tenon.studio;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.ledger.JsonReport;
import dev.tenon.ledger.Ledger;
import dev.tenon.ledger.StepAccount;
import dev.tenon.ledger.Summary;
import dev.tenon.problem.Problems;
import dev.tenon.problem.TenonException;
import dev.tenon.run.Fault;
import dev.tenon.run.Pipeline;
import dev.tenon.run.RunSettings;
import dev.tenon.run.Workbench;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** One run or watch of a pipeline, on a thread of its own. */
final class Job {
  private final Path file;
  private final boolean watch;
  private final boolean refresh;
  private final Folder folder;
  private final RunSettings settings;
  private final Workbench workbench;
  private final Thread thread = new Thread(this::work, "tenon-job");
  private volatile boolean cancelled;
  private String phase = "running";
  private String activity = "starting";
  private double done;
  private int runs;
  private List<Fault> problems = List.of();
  private @Nullable Ledger ledger;

  record State(
      String state,
      boolean watch,
      String activity,
      double done,
      int runs,
      List<ProblemView> problems,
      @Nullable String summary,
      JsonNode steps,
      List<String> outputs) {}

  Job(
      Path file,
      boolean watch,
      boolean refresh,
      Folder folder,
      RunSettings settings,
      Workbench workbench) {
    this.file = file;
    this.watch = watch;
    this.refresh = refresh;
    this.folder = folder;
    this.workbench = workbench;
    this.settings = settings.withProgress(this::progress).withCancellation(() -> cancelled);
  }

  void start() {
    thread.start();
  }

  private void work() {
    try {
      ended("done", Pipeline.load(file).with(settings).run(), List.of());
    } catch (CancellationException e) {
      ended("cancelled", null, List.of());
    } catch (TenonException e) {
      ended("failed", null, placed(e));
    } catch (RuntimeException | VirtualMachineError e) {
      ended("failed", null, Api.faults(e));
    }
  }

  private List<Fault> placed(TenonException failure) {
    return new Problems()
        .attempt(() -> workbench.place(Pipeline.load(file).with(settings), failure.problems()))
        .orElse(Api.faults(failure));
  }

  private synchronized void progress(String what, double share) {
    activity = what.isEmpty() ? activity : what;
    done = share;
  }

  private synchronized void ended(String next, @Nullable Ledger result, List<Fault> faults) {
    phase = next;
    ledger = result;
    problems = faults;
    runs++;
  }

  synchronized boolean isActive() {
    return phase.equals("running") || phase.equals("watching");
  }

  synchronized State state() {
    List<StepAccount> steps = ledger == null ? List.of() : ledger.steps();
    List<String> outputs =
        steps.stream()
            .filter(step -> step.kind().equals("write"))
            .map(StepAccount::location)
            .filter(location -> location != null && !location.matches("[a-z]{2,}:.*"))
            .map(location -> folder.nameOf(file.resolveSibling(location)))
            .distinct()
            .toList();
    return new State(
        phase,
        watch,
        activity,
        done,
        runs,
        ProblemView.of(problems),
        ledger == null ? null : Summary.of(ledger),
        JsonReport.steps(steps),
        outputs);
  }

  void cancel() {
    cancelled = true;
  }

  void await() {
    try {
      thread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
