import { downstreamOf } from "../document/steps";
import type { OpenPipeline } from "./context";

/** The steps whose counts are of a sample: each source that was cut short, and all below it. */
export function sampledSteps({
  steps,
  check,
  counts,
}: Pick<OpenPipeline, "steps" | "check" | "counts">) {
  const cut = steps.filter(
    ({ name, kind }) =>
      counts?.sample_rows &&
      kind === "read" &&
      counts.steps[name]?.rows !== check?.steps[name]?.rows,
  );
  return new Set(cut.flatMap(({ name }) => [...downstreamOf(name, steps)]));
}
