package dev.tenon.studio;

import dev.tenon.editor.EditorService;
import dev.tenon.run.RunOption;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Starts runs of saved pipelines, and keeps the latest of each. */
final class RunJobs implements AutoCloseable {
  private final StudioFolder folder;
  private final StoreLocator stores;
  private final EditorService editor;
  private final Map<Path, RunJob> jobs = new HashMap<>();

  private record Request(String path, boolean watch, boolean refresh) {}

  RunJobs(StudioFolder folder, StoreLocator stores, EditorService editor) {
    this.folder = folder;
    this.stores = stores;
    this.editor = editor;
  }

  void addTo(Api api) {
    api.post("job", request -> start(Api.body(request, Request.class)).state());
    api.get("job", request -> latest(request).state());
    api.add(
        HandlerType.DELETE,
        "job",
        request -> {
          RunJob job = latest(request);
          job.cancel();
          return job.state();
        });
  }

  private synchronized RunJob start(Request request) {
    Path file = folder.pipeline(request.path()).normalize();
    RunJob earlier = jobs.get(file);
    if (earlier != null && earlier.isActive()) {
      throw new HttpError(409, folder.nameOf(file) + " is running already");
    }
    Set<RunOption> options = request.refresh() ? Set.of(RunOption.REFRESH) : Set.of();
    RunJob job =
        new RunJob(file, request.watch(), options, folder, stores.settingsFor(file), editor);
    jobs.put(file, job);
    job.start();
    return job;
  }

  private synchronized RunJob latest(Context request) {
    RunJob job = jobs.get(folder.pipeline(request.queryParam("path")).normalize());
    if (job == null) {
      throw new HttpError(404, "it has not been run since the studio started");
    }
    return job;
  }

  synchronized List<DatasetRoutes.RunEntry> lastRuns() {
    return jobs.values().stream().flatMap(job -> job.lastRun().stream()).toList();
  }

  /** Waits for the runs to stop, so that they leave nothing behind. */
  @Override
  public synchronized void close() {
    jobs.values().forEach(RunJob::cancel);
    jobs.values().forEach(RunJob::await);
  }
}
