package dev.tenon.run;

import dev.tenon.problem.Confinement;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.ObjDoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What a run may use, and who watches it.
 *
 * @param memoryLimit in bytes, past which the engine spills to disk; null for most of the machine's
 * @param progress hears an activity and how much of it is done, from 0 to 1, on any thread
 * @param cancelled is asked often, on any thread; the run stops once it says so
 * @param environment the values of {@code ${env.NAME}}
 * @param findings whether small inputs get a closer look even when no report is asked for
 * @param confinement the folders whose files the pipeline may name
 */
public record RunSettings(
    int threads,
    @Nullable Long memoryLimit,
    ObjDoubleConsumer<String> progress,
    BooleanSupplier cancelled,
    Map<String, String> environment,
    boolean findings,
    Confinement confinement) {

  public RunSettings {
    if (threads < 1 || (memoryLimit != null && memoryLimit < 1)) {
      throw new IllegalArgumentException("threads and the memory limit must be positive");
    }
  }

  public static RunSettings defaults() {
    return new RunSettings(
        Runtime.getRuntime().availableProcessors(),
        null,
        (activity, done) -> {},
        () -> false,
        System.getenv(),
        true,
        Confinement.NONE);
  }

  public RunSettings withThreads(int count) {
    return new RunSettings(
        count, memoryLimit, progress, cancelled, environment, findings, confinement);
  }

  public RunSettings withMemoryLimit(long bytes) {
    return new RunSettings(threads, bytes, progress, cancelled, environment, findings, confinement);
  }

  public RunSettings withProgress(ObjDoubleConsumer<String> listener) {
    return new RunSettings(
        threads, memoryLimit, listener, cancelled, environment, findings, confinement);
  }

  public RunSettings withCancellation(BooleanSupplier isCancelled) {
    return new RunSettings(
        threads, memoryLimit, progress, isCancelled, environment, findings, confinement);
  }

  public RunSettings withEnvironment(Map<String, String> variables) {
    return new RunSettings(
        threads, memoryLimit, progress, cancelled, Map.copyOf(variables), findings, confinement);
  }

  public RunSettings withFindings(boolean wanted) {
    return new RunSettings(
        threads, memoryLimit, progress, cancelled, environment, wanted, confinement);
  }

  public RunSettings withConfinement(Confinement folders) {
    return new RunSettings(
        threads, memoryLimit, progress, cancelled, environment, findings, folders);
  }

  /** Keeps the environment out of logs. */
  @Override
  public String toString() {
    return "threads " + threads + ", memory limit " + memoryLimit;
  }
}
