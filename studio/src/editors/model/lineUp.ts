import type { Column } from "../../api/types";
import { fold, sameName } from "./names";
import type { Pair } from "./pairs";

/** A column of a union, and what each input has for it, under the input's own name. */
export type Line = { name: string; cells: (Column | undefined)[] };

export function lineUp(inputs: Column[][], renames: Pair[]): Line[] {
  const lines = new Map<string, Line>();
  inputs.forEach((columns, input) => {
    for (const column of columns) {
      const name = renames.find(([old]) => sameName(old, column.name))?.[1] || column.name;
      // Two columns of one input may differ only in spelling.
      const key = lines.get(fold(name))?.cells[input] ? `=${name}` : fold(name);
      const line = lines.get(key) ?? { name, cells: inputs.map(() => undefined) };
      line.cells[input] = column;
      lines.set(key, line);
    }
  });
  return [...lines.values()];
}

export const hasGap = (line: Line) => line.cells.includes(undefined);

export function typesDiffer(line: Line): boolean {
  const types = line.cells.map((cell) => (cell?.type === "timestamp" ? "date" : cell?.type));
  return new Set(types.filter((type) => type && type !== "empty")).size > 1;
}

/** The input's columns that could fill its gap in a line: those in no input that the line is in. */
export function partnersFor(lines: Line[], line: Line, input: number): Column[] {
  return lines
    .filter((other) => other.cells.every((cell, index) => !(cell && line.cells[index])))
    .flatMap((other) => other.cells[input] ?? []);
}
