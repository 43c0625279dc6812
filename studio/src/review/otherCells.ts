import { api } from "../api/client";
import type { Draft } from "../api/types";
import type { Step } from "../document/steps";
import { listOf, valueAt } from "../document/value";
import { findName, sameName } from "../editors/model/names";
import { readPairs } from "../editors/model/pairs";
import { cellsOf, type Pair, type Side } from "./pairs";

/** The cells of a row that were not compared. `several` rows may have the compared values. */
export type OtherCells = { cells: Map<string, string>; several: boolean };

const MOST_CANDIDATES = 1000;

/** Finds one row of a pair in the step's inputs, by its values, as a verdict does. */
export async function otherCellsOf(
  draft: Draft,
  step: Step,
  compared: string[],
  pair: Pair,
  side: Side,
  signal: AbortSignal,
): Promise<OtherCells | undefined> {
  const values = cellsOf(pair, compared, side);
  const inputs = step.inputs.map((input, index) => ({ ...input, index }));
  for (const { table, index } of side === "left" ? inputs : inputs.toReversed()) {
    const request = { ...draft, step: table, offset: 0 };
    const names = (await api.rows({ ...request, limit: 0 }, signal)).columns.map(
      ({ name }) => name,
    );
    const own = namesIn(step, index, compared).flatMap((name) => findName(names, name) ?? []);
    if (own.length !== values.length) continue;
    const filters = own.map((column, at) => ({ column, contains: values[at] ?? "" }));
    const { rows } = await api.rows({ ...request, limit: MOST_CANDIDATES, filters }, signal);
    const [row, ...twins] = rows.filter((cells) =>
      own.every((name, at) => cells[names.indexOf(name)] === values[at]),
    );
    if (!row) continue;
    const cells = names.map((name, at) => [name, row[at] ?? ""] as const);
    return {
      cells: new Map(cells.filter(([name]) => !own.includes(name))),
      several: twins.length > 0,
    };
  }
  return undefined;
}

/** An input's own names for the compared columns, which a pair has under the first input's. */
function namesIn({ kind, options, inputs }: Step, input: number, compared: string[]): string[] {
  const keysOf = (at: number) => listOf(valueAt(options, ["merge", inputs[at]?.name ?? "", "key"]));
  const partners =
    kind === "merge"
      ? keysOf(0).map((name, at) => [name, keysOf(input)[at]])
      : [...readPairs(options.fuzzy), ...readPairs(options.on)].map((it) => [it[0], it[input]]);
  return compared.map(
    (name) => partners.find(([first]) => sameName(first ?? "", name))?.[1] ?? name,
  );
}
