package dev.tenon.watch;

import dev.tenon.execute.PipelineRunner;
import dev.tenon.problem.Problem;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What became of one pipeline. With neither a result nor problems, it was not run, because it reads
 * the output of one that failed.
 *
 * @param progress null unless it is a stream that is being watched
 */
public record RunAttempt(
    Path pipeline,
    PipelineRunner.@Nullable Result result,
    List<Problem> problems,
    @Nullable StreamProgress progress) {}
