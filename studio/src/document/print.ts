import { entriesOf, isMapping, type Value } from "./value";

// Tenon reads every scalar as text, so true, 007 and NO need no quotes. Nor may they have them:
// it refuses a quoted bare word as an expression.
const NEVER_PLAIN =
  /^$|^[\s,[\]{}#&*!|>'"%@`]|^[-?:](\s|$)|^(---|\.\.\.)|\s$|:(\s|$)|\s#|\p{C}|[\u2028\u2029]/u;
const NOT_PLAIN_IN_BRACES = /[,[\]{}]|^[?:]/;

export function printScalar(text: string, inBraces: boolean): string {
  if (!NEVER_PLAIN.test(text) && !(inBraces && NOT_PLAIN_IN_BRACES.test(text))) return text;
  return JSON.stringify(text).replace(
    /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (unprintable) => `\\u${unprintable.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function printFlow(value: Value): string {
  if (typeof value === "string") return printScalar(value, true);
  if (Array.isArray(value)) return `[${value.map(printFlow).join(", ")}]`;
  const entries = entriesOf(value).map(([key, inner]) => `${printFlow(key)}: ${printFlow(inner)}`);
  return `{${entries.join(", ")}}`;
}

/** What follows the colon or dash of a block entry that starts in column `indent`. */
export function printBlock(value: Value, indent: number): string {
  const newLine = `\n${" ".repeat(indent + 2)}`;
  if (isMapping(value) && entriesOf(value).length > 0) {
    return entriesOf(value)
      .map(
        ([key, inner]) => `${newLine + printScalar(key, false)}:${printBlock(inner, indent + 2)}`,
      )
      .join("");
  }
  if (typeof value !== "string") return ` ${printFlow(value)}`;
  if (!fitsLiteralBlock(value)) return ` ${printScalar(value, false)}`;
  const lines = value.replace(/\n$/, "").split("\n");
  const body = lines.map((line) => (line ? newLine + line : "\n")).join("");
  return ` ${value.endsWith("\n") ? "|" : "|-"}${body}`;
}

export function fitsLiteralBlock(text: string): boolean {
  const printable = !/[\p{C}\u2028\u2029]/u.test(text.replace(/[\n\t]/g, ""));
  return printable && text.includes("\n") && /^\S.*\S\n?$/s.test(text);
}
