package dev.tenon.studio;

import dev.tenon.editor.EditorCatalog;
import dev.tenon.editor.PipelineText;
import dev.tenon.problem.Problems;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The home page, and the files in the folder. */
record FileRoutes(StudioFolder folder, Examples examples, DatasetRoutes datasets, RunJobs jobs) {

  private record PipelineEntry(
      String path,
      String name,
      @Nullable String stage,
      @Nullable String description,
      String modified) {}

  private record Home(
      String folder, List<?> pipelines, List<?> examples, List<?> datasets, List<?> runs) {}

  private record FileEntry(String path, long bytes) {}

  void addTo(Api api) {
    api.get("catalog", request -> EditorCatalog.get());
    api.get("home", request -> home());
    api.get(
        "files", request -> Map.of("files", folder.tables().stream().map(this::entry).toList()));
    api.post(
        "upload",
        request ->
            Map.of(
                "path",
                folder.upload(
                    request.queryParam("path"),
                    request.queryParam("existing"),
                    request.req().getInputStream())));
    api.post(
        "examples/{id}", request -> Map.of("path", examples.copy(request.pathParam("id"), folder)));
    api.get("pipeline", request -> folder.read(request.queryParam("path")));
    api.add(
        HandlerType.PUT,
        "pipeline",
        request -> folder.save(Api.body(request, StudioFolder.Saved.class)));
    api.get("download", this::download);
  }

  private FileEntry entry(Path file) {
    return new FileEntry(folder.nameOf(file), file.toFile().length());
  }

  private Home home() throws IOException {
    List<PipelineEntry> pipelines = new ArrayList<>();
    for (Path file : folder.pipelines()) {
      Optional<PipelineText> layout =
          new Problems().attempt(() -> new PipelineText(PipelineText.read(file)));
      // A broken pipeline is still listed, so that it can be opened and fixed.
      if (layout.isPresent() && !layout.get().isSomethingElse()) {
        String path = folder.nameOf(file);
        pipelines.add(
            new PipelineEntry(
                path,
                layout.get().heading("name").orElse(path),
                layout.get().heading("stage").orElse(null),
                layout.get().heading("description").orElse(null),
                Files.getLastModifiedTime(file).toInstant().toString()));
      }
    }
    return new Home(folder.root().toString(), pipelines, examples.all(), datasets.list(), runs());
  }

  /** The store records only runs that used it, so the studio adds those that it started. */
  private List<DatasetRoutes.RunEntry> runs() {
    List<DatasetRoutes.RunEntry> stored = datasets.runs(folder);
    Stream<DatasetRoutes.RunEntry> own =
        jobs.lastRuns().stream()
            .filter(
                run -> stored.stream().noneMatch(other -> other.pipeline().equals(run.pipeline())));
    return Stream.concat(stored.stream(), own)
        .sorted(
            Comparator.comparing((DatasetRoutes.RunEntry run) -> Instant.parse(run.time()))
                .reversed())
        .toList();
  }

  private @Nullable Object download(Context request) throws IOException {
    Path file = folder.table(request.queryParam("path"));
    if (!Files.isRegularFile(file)) {
      throw new HttpError(404, "there is no file " + folder.nameOf(file));
    }
    String name =
        URLEncoder.encode(String.valueOf(file.getFileName()), StandardCharsets.UTF_8)
            .replace("+", "%20");
    request.header("Content-Disposition", "attachment; filename*=UTF-8''" + name);
    request.contentType("application/octet-stream").result(Files.newInputStream(file));
    return null;
  }
}
