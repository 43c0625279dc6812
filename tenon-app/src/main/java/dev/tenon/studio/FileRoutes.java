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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The home page, and the files in the folder. */
record FileRoutes(
    StudioFolder folder,
    Examples examples,
    DatasetRoutes datasets,
    RunHistory history,
    UnsavedTexts unsaved) {

  private record PipelineEntry(
      String path,
      String name,
      @Nullable String stage,
      @Nullable String description,
      @Nullable String schedule,
      boolean unsaved,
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
    List<String> edited = unsaved.paths();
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
                layout.get().heading("schedule").orElse(null),
                edited.contains(path),
                Files.getLastModifiedTime(file).toInstant().toString()));
      }
    }
    return new Home(
        folder.root().toString(),
        pipelines,
        examples.all(),
        datasets.list(),
        history.recent(datasets.runs(folder)));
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
