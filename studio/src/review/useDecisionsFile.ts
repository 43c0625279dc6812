import { useRef } from "react";
import { api } from "../api/client";
import type { Verdict } from "../api/types";
import { rewrite } from "../document/edit";
import type { Step } from "../document/steps";
import { entriesOf, textOf, type Value, valueAt, withValue } from "../document/value";
import type { PipelineFile } from "../pipeline/useFile";
import { useWholePipeline } from "../pipeline/useOpenPipeline";
import { notify } from "../shell/notify";
import type { Pair } from "./pairs";

export type DecisionsFile = ReturnType<typeof useDecisionsFile>;

/** Where a step's verdicts go. The first gives a step that has no such file one. */
export function useDecisionsFile(step: Step, pipelineFile: PipelineFile) {
  const { draft, editable, steps } = useWholePipeline();
  const name = textOf(step.options.decisions) || undefined;
  const state = useRef({ made: name, last: Promise.resolve() }).current;
  const request = (pair: Pair, verdict: Verdict) => ({
    path: draft.path,
    step: step.name,
    file: name ?? state.made,
    verdict,
    pair,
  });

  async function adopt(file: string) {
    state.made = file;
    // Undoing an edit must not part the step from verdicts that are on disk.
    editable.amend((text) => rewrite(text, (whole) => withDecisions(whole, step, steps, file)));
    // Saving would also save edits that the user may not want to keep.
    if (pipelineFile.dirty) notify(`Save the pipeline, so that its runs use ${file}.`);
    else await pipelineFile.save();
  }

  return {
    name,
    /** Runs a task once those before it have ended. It must not fail. */
    inTurn(task: () => Promise<void> | void) {
      state.last = state.last.then(task);
    },
    async add(pair: Pair, verdict: Verdict) {
      const asked = request(pair, verdict);
      const { file } = await api.addVerdict(asked);
      if (!asked.file) await adopt(file);
    },
    remove: (pair: Pair, verdict: Verdict) => api.removeVerdict(request(pair, verdict)),
  };
}

/** In another text of the pipeline, the step may have another name, or not be fuzzy. */
function withDecisions(whole: Value, step: Step, steps: Step[], file: string): Value {
  const names = entriesOf(valueAt(whole, ["steps"])).map(([name]) => name);
  const inPlace = names.length === steps.length ? names[steps.indexOf(step)] : undefined;
  const path = ["steps", names.includes(step.name) ? step.name : (inPlace ?? "")];
  const has = (option: string) => (valueAt(whole, [...path, option]) ?? "false") !== "false";
  return has("fuzzy") && !has("decisions")
    ? (withValue(whole, [...path, "decisions"], file) as Value)
    : whole;
}
