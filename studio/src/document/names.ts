import { EditError } from "./edit";

const IDENTIFIER = /^[\p{L}_][\p{L}\p{N}_]*$/u;

/** A name that can stand bare in an expression or a query, and that nothing else has. */
export function freeName(wish: string, taken: string[]): string {
  const words = wish.replace(/[^\p{L}\p{N}_]+/gu, "_").replace(/^_+|_+$/g, "") || "step";
  const base = IDENTIFIER.test(words) ? words : `_${words}`;
  const lower = taken.map((name) => name.toLowerCase());
  let name = base;
  for (let n = 2; lower.includes(name.toLowerCase()); n++) name = `${base}_${n}`;
  return name;
}

/** The name that a user typed, with its spaces as underscores. */
export function checkedName(typed: string, taken: string[]): string {
  const name = typed.trim().replace(/\s+/g, "_");
  if (!IDENTIFIER.test(name)) {
    throw new EditError("A name is letters, digits and _, and does not start with a digit");
  }
  if (taken.some((other) => other.toLowerCase() === name.toLowerCase())) {
    throw new EditError(`The name ${name} is taken`);
  }
  return name;
}

/** What to call the step that reads a location: its file or, for a pattern, its folder. */
export function nameOfLocation(location: string): string {
  const parts = location.replace(/^\w+:/, "").split("/");
  const file = parts.findLast((part) => !part.includes("*")) ?? "files";
  return file.replace(/(\.\w+)?(\.gz)?(@\d+)?$/, "");
}

/** Text from outside, such as a file's name, written so that none of it is taken for a parameter. */
export const verbatim = (text: string) => text.replaceAll(/\$\{/g, (opening) => `$${opening}`);

export const folderOf = (path: string) => path.slice(0, path.lastIndexOf("/") + 1);

export const stemOf = (path: string) => path.slice(folderOf(path).length).replace(/\.\w+$/, "");

/** A file of the studio's folder, as the pipeline at `pipelinePath` must name it. */
export function relativeTo(pipelinePath: string, file: string): string {
  const from = pipelinePath.split("/").slice(0, -1);
  const to = file.split("/");
  let shared = 0;
  while (shared < from.length && from[shared] === to[shared]) shared++;
  return "../".repeat(from.length - shared) + to.slice(shared).join("/");
}

/** The step that a table is, or is a side table of. */
export function stepOf(table: string, names: string[]): string | undefined {
  if (names.includes(table)) return table;
  return names
    .filter((name) => table.startsWith(`${name}.`))
    .sort((a, b) => b.length - a.length)[0];
}
