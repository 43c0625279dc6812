import { type ReactNode, useState } from "react";
import { folderOf, freeName, nameOfLocation, relativeTo, stemOf } from "../document/names";
import { parseSource } from "../document/source";
import { readSteps, type Step } from "../document/steps";
import { addStep, blankOptions, type Connector, insertStep } from "../document/structure";
import { type Mapping, textOf } from "../document/value";
import { focusSettings } from "../pipeline/focus";
import { useWholePipeline } from "../pipeline/useOpenPipeline";
import { notifyFailure } from "../shell/notify";
import { type Adding, AddingContext, type SourceTab } from "./adding";
import { lookOf } from "./kinds";
import { SourcePicker } from "./SourcePicker";
import { filesWithin, uploadFile, uploadFolder } from "./uploads";

/** The selected step or the last; but a step that combines takes the loose ends, if they fit. */
function likelyInputs(kind: string, steps: Step[], selected?: string): string[] {
  const used = new Set(steps.flatMap((step) => step.inputs.map((input) => input.table)));
  const ends = steps.filter((it) => !used.has(it.name) && it.kind !== "write").map((it) => it.name);
  const fits = ends.length === 2 || (ends.length > 2 && ["merge", "union"].includes(kind));
  if (lookOf(kind).family === "Combine" && fits && (!selected || ends.includes(selected)))
    return ends;
  const one = selected ?? ends.at(-1) ?? steps.at(-1)?.name;
  return one ? [one] : [];
}

export function AddingProvider({ children }: { children: ReactNode }) {
  const { draft, catalog, editable, selected, select, restructure } = useWholePipeline();
  const [tab, setTab] = useState<SourceTab>();
  // An upload ends long after the render that began it.
  const currentSteps = () => readSteps(parseSource(editable.current()).value, catalog.steps);

  function place(wish: string, options: Mapping, tables: string[], within?: Connector) {
    const name = freeName(
      wish,
      currentSteps().map((step) => step.name),
    );
    const change = within ? insertStep(name, options, within) : addStep(name, options, tables);
    if (restructure(change)) select(name);
  }

  function freeOutput(): string {
    const stem = stemOf(draft.path);
    const taken = currentSteps().map((step) => textOf(step.options.write));
    let path = `out/${stem}.csv`;
    for (let n = 2; taken.includes(path); n++) path = `out/${stem}-${n}.csv`;
    return path;
  }

  const adding: Adding = {
    pick: setTab,
    read: (location) => place(nameOfLocation(location), { read: location }, []),
    add(kind, { below, within } = {}) {
      const help = catalog.steps.find((it) => it.kind === kind);
      if (!help) return;
      const options = kind === "write" ? { write: freeOutput() } : blankOptions(help);
      const tables = below ? [below] : likelyInputs(kind, currentSteps(), selected?.name);
      place(lookOf(kind).stepName, options, tables, within);
      focusSettings();
    },
    async uploadFolders(folders) {
      try {
        await uploadFolder(
          folderOf(draft.path),
          (await Promise.all(folders.map(filesWithin))).flat(),
        );
        setTab("File");
      } catch (error) {
        notifyFailure(error);
      }
    },
    async upload(files) {
      for (const file of files) {
        const path = await uploadFile(folderOf(draft.path) + file.name, file);
        if (path) adding.read(relativeTo(draft.path, path));
      }
    },
  };

  return (
    <AddingContext value={adding}>
      {children}
      <SourcePicker tab={tab} setTab={setTab} />
    </AddingContext>
  );
}
