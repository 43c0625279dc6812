import { Mends } from "../../data/Mends";
import { SampleNote } from "../../data/SampleNote";
import type { Input } from "../../document/steps";
import { vacancyFor } from "../../document/vacancy";
import { entriesOf, mappingOf, type Value, withValue } from "../../document/value";
import { usePipeline } from "../../pipeline/context";
import { Field } from "../fields/Field";
import { NameInput } from "../fields/NameInput";
import { NamePicker } from "../fields/NamePicker";
import { MoreOptions } from "../fields/OptionForm";
import { Rows } from "../fields/Rows";
import { StepNotes } from "../fields/StepNotes";
import { useInputColumns, useOption, useStep } from "../fields/step";
import { moved, unusedName } from "../model/names";
import { GROUPING_OPTIONS, Grouping } from "./Grouping";
import { MergeInput } from "./MergeInput";
import { MergeOutput } from "./MergeOutput";

export function MergeEditor() {
  const { step } = useStep();
  const [first = []] = useInputColumns();
  return (
    <>
      <section className="editor-section">
        <Inputs />
      </section>
      <section className="editor-section">
        <Grouping />
        <StepNotes />
      </section>
      <section className="editor-section">
        <MergeOutput />
        <Mends step={step} />
      </section>
      <MoreOptions covered={["merge", "columns", ...GROUPING_OPTIONS]} columns={first} />
    </>
  );
}

function Inputs() {
  const { step } = useStep();
  const { tablesFor, renameInput, replaceInput } = usePipeline();
  const [value, set] = useOption(["merge"]);
  const entries = entriesOf(value);
  const names = entries.map(([name]) => name);
  const tables = tablesFor(step.name);
  const change = (next: [string, Value][]) => set(mappingOf(next));

  function add(table: string) {
    const vacant =
      step.inputs[
        vacancyFor(
          table,
          step.inputs.map((it) => it.table),
        )
      ];
    if (vacant) return replaceInput(step.name, vacant.name, table);
    const name = unusedName(table.replaceAll(".", "_"), names);
    const input = withValue(name === table ? {} : { from: table }, ["key"], []) as Value;
    change([...entries, [name, input]]);
  }

  function head(index: number) {
    const { name, table } = step.inputs[index] as Input;
    return (
      <>
        <NameInput
          label={`Name of input ${name}`}
          name={name}
          taken={names}
          onRename={(alias) => renameInput(step.name, name, alias)}
        />
        <span className="row-sign quiet" aria-hidden>
          from
        </span>
        <NamePicker
          label={`Table of input ${name}`}
          value={table}
          options={tables}
          onPick={(next) => replaceInput(step.name, name, next)}
        />
      </>
    );
  }

  return (
    <Field
      label="Inputs"
      path={["merge"]}
      help="Drag a column into the keys, the sort or the output. A tick puts it in the output too. Keys pair up by position, and move together."
    >
      <Rows
        cards
        names={step.inputs.map(({ name }) => `input ${name}`)}
        onMove={(from, to) => change(moved(entries, from, to))}
        onRemove={(index) => change(entries.toSpliced(index, 1))}
        below={(index) => <MergeInput index={index} />}
      >
        {head}
      </Rows>
      <NamePicker label="Add input" options={tables} onPick={add} />
      <SampleNote />
    </Field>
  );
}
