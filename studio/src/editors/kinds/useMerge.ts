import { listOf, mappingOf, sameValue, valueAt } from "../../document/value";
import { usePipeline } from "../../pipeline/context";
import { useExpressions } from "../fields/Expressions";
import { namesOf, useInputColumns, useStep } from "../fields/step";
import { type Keys, outputsAfter } from "../model/mergeKeys";
import { defaultOutputs, type MergeSource } from "../model/mergeOutput";
import { shortList } from "../model/names";

/** A merge's inputs and output columns. Until `chosen`, the outputs are the default's. */
export function useMerge() {
  const { step } = useStep();
  const { editAll } = usePipeline();
  const columns = useInputColumns();
  const { entries, change } = useExpressions(["columns"]);
  const sources: MergeSource[] = step.inputs.map(({ name }, index) => ({
    name,
    keys: listOf(valueAt(step.options, ["merge", name, "key"])),
    columns: namesOf(columns[index]),
  }));
  const chosen = entries.length > 0;

  function changeKeys(edit: (keys: Keys) => Keys) {
    const keys = edit(sources.map((source) => source.keys));
    const outputs = chosen ? mappingOf(outputsAfter(entries, sources, keys)) : undefined;
    editAll([
      ...sources.flatMap(({ name, keys: old }, index) => {
        const own = keys[index] ?? [];
        const option = ["merge", name, "key"];
        return sameValue(own, old) ? [] : { step: step.name, option, value: shortList(own) ?? [] };
      }),
      { step: step.name, option: ["columns"], value: outputs },
    ]);
  }

  return {
    sources,
    changeKeys,
    chosen,
    outputs: chosen ? entries : defaultOutputs(sources),
    setOutputs: change,
  };
}
