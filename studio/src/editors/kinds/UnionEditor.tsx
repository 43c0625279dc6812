import { NativeSelect, Switch } from "@mantine/core";
import { useState } from "react";
import { TypeIcon } from "../../data/TypeIcon";
import type { Step } from "../../document/steps";
import { textOf, valueAt } from "../../document/value";
import { usePipeline } from "../../pipeline/context";
import { plural } from "../../shell/format";
import { ProblemsAt } from "../fields/Field";
import { MoreOptions, Options } from "../fields/OptionForm";
import { useInputColumns, useStep } from "../fields/step";
import { hasGap, type Line, lineUp, partnersFor, typesDiffer } from "../model/lineUp";
import { sameName } from "../model/names";
import { readPairs } from "../model/pairs";
import { UnionInputs } from "./UnionInputs";

export function UnionEditor() {
  const inputs = useInputColumns();
  const columns = lineUp(inputs, []).flatMap((line) => line.cells.find(Boolean) ?? []);
  return (
    <>
      <section className="editor-section">
        <UnionInputs />
      </section>
      <section className="editor-section">
        {inputs.length > 1 && inputs.every((own) => own.length > 0) && <Lineup />}
        <ProblemsAt path={["union"]} />
        <Options keys={["missing"]} columns={columns} />
      </section>
      <MoreOptions covered={["union", "labels", "missing"]} columns={columns} />
    </>
  );
}

const declaredType = (step: Step, line: Line) =>
  textOf(valueAt(step.options, ["types", line.name]));

function Lineup() {
  const { step } = useStep();
  const [all, setAll] = useState(false);
  const renames = readPairs(step.options.rename);
  // The union adds this column to each input that lacks it.
  const source = textOf(step.options.source_column) || "DATA_SOURCE";
  const lines = lineUp(useInputColumns(), renames).filter(({ name }) => !sameName(name, source));
  const mismatched = lines.filter(
    (line) => hasGap(line) || (typesDiffer(line) && !declaredType(step, line)),
  );
  const isPaired = (line: Line) => renames.some(([, name]) => sameName(name, line.name));
  const shown = lines.filter((line) => all || hasGap(line) || typesDiffer(line) || isPaired(line));

  return (
    <div className="field">
      <div className="field-head">
        <span className="field-label" role="status">
          {mismatched.length === 0
            ? "All columns line up"
            : plural(mismatched.length, "mismatched column")}
        </span>
        <Switch size="xs" label="Show all columns" checked={all} onChange={() => setAll(!all)} />
      </div>
      {shown.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        <section className="lineup" aria-label="Columns side by side" tabIndex={0}>
          <table>
            <thead>
              <tr>
                {step.inputs.map(({ name }) => (
                  <th key={name} scope="col">
                    {name}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {shown.map((line) => (
                <LineRows key={line.name} line={line} lines={lines} />
              ))}
            </tbody>
          </table>
        </section>
      )}
    </div>
  );
}

function LineRows({ line, lines }: { line: Line; lines: Line[] }) {
  const { step } = useStep();
  const { edit } = usePipeline();

  function cell(input: number, inputName: string) {
    const column = line.cells[input];
    if (column) {
      return (
        <span className="lineup-column" title={`${column.name}: ${column.type}`}>
          <TypeIcon column={column} />
          <span className="clipped">{column.name}</span>
        </span>
      );
    }
    const partners = partnersFor(lines, line, input).map(({ name }) => name);
    if (partners.length === 0) return <span className="lineup-gap">missing</span>;
    return (
      <NativeSelect
        size="xs"
        aria-label={`Pair ${line.name} with a column of ${inputName}`}
        data={[{ value: "", label: "Pair with…" }, ...partners]}
        value=""
        onChange={(event) => edit(step.name, ["rename", event.currentTarget.value], line.name)}
      />
    );
  }

  const types = new Set(line.cells.flatMap((it) => (it && it.type !== "empty" ? it.type : [])));
  return (
    <>
      <tr>
        {step.inputs.map(({ name }, input) => (
          <td key={name}>{cell(input, name)}</td>
        ))}
      </tr>
      {typesDiffer(line) && (
        <tr className="lineup-types">
          <td colSpan={step.inputs.length}>
            <NativeSelect
              size="xs"
              aria-label={`Type of ${line.name}`}
              data={[
                { value: "", label: `Choose one type for ${line.name}…` },
                ...[...types.add("text")].map((type) => ({
                  value: type,
                  label: `Take ${line.name} as ${type}`,
                })),
              ]}
              value={declaredType(step, line)}
              onChange={(event) =>
                edit(step.name, ["types", line.name], event.currentTarget.value || undefined)
              }
            />
          </td>
        </tr>
      )}
    </>
  );
}
