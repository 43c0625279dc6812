import { listOf, valueAt } from "../../document/value";
import { useExpressions } from "../fields/Expressions";
import { namesOf, useInputColumns, useStep } from "../fields/step";
import { defaultOutputs, type MergeSource } from "../model/mergeOutput";

/** A merge's inputs and output columns. Until `chosen`, the outputs are the default's. */
export function useMerge() {
  const { step } = useStep();
  const columns = useInputColumns();
  const { entries, change } = useExpressions(["columns"]);
  const sources: MergeSource[] = step.inputs.map(({ name }, index) => ({
    name,
    keys: listOf(valueAt(step.options, ["merge", name, "key"])),
    columns: namesOf(columns[index]),
  }));
  const chosen = entries.length > 0;
  return {
    sources,
    chosen,
    outputs: chosen ? entries : defaultOutputs(sources),
    setOutputs: change,
  };
}
