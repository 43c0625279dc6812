import { findName, fold, reference, sameName, unusedName } from "./names";

export type MergeSource = { name: string; keys: string[]; columns: string[] };
export type Output = [name: string, expression: string];

const NAME = "(?:`(?:[^`]|``)*`|[\\p{L}\\p{N}_]+)";
const TERM = new RegExp(`_key\\[\\d+\\]|${NAME}\\.${NAME}`, "gu");
const TEXT = /'[^']*'|"[^"]*"|(`[^`]*`)/g;

const sameTerm = (a: string, b: string) => sameName(a.replaceAll("`", ""), b.replaceAll("`", ""));

/** What stands for an input's column in the output: its key, or its group's value. */
export function termOf(source: MergeSource, column: string): string {
  const key = source.keys.findIndex((name) => sameName(name, column));
  return key < 0 ? reference(source.name, column) : `_key[${key + 1}]`;
}

const termsIn = (expression: string) => [...(expression.replace(TEXT, "$1").match(TERM) ?? [])];

/** The terms of an expression that only takes the first that has a value; else undefined. */
function fallbacksOf(expression: string): string[] | undefined {
  const shape = expression.replace(TERM, "#").replace(/\s/g, "");
  if (/^(#|(ifNull|coalesce)\(#(,#)*\))$/i.test(shape)) return termsIn(expression);
  // A value that is just a column's name needs no backticks.
  const [, input, column] = /^([\p{L}\p{N}_]+)\.([\p{L}\p{N}_ ]+)$/u.exec(expression) ?? [];
  const isName = input && column && !/ (and|or|in) /i.test(column);
  return isName ? [reference(input, column)] : undefined;
}

const firstOf = (terms: string[]) =>
  terms.length < 2
    ? terms.join("")
    : `${terms.length === 2 ? "ifNull" : "coalesce"}(${terms.join(", ")})`;

export function withFallback(expression: string, term: string): string {
  const terms = expression ? (fallbacksOf(expression) ?? [expression]) : [];
  return terms.some((other) => sameTerm(other, term)) ? expression : firstOf([...terms, term]);
}

/** `computed` if it is in an expression that it cannot simply be taken out of. */
export function usageOf(outputs: Output[], term: string): "none" | "plain" | "computed" {
  const has = (terms?: string[]) => terms?.some((other) => sameTerm(other, term));
  if (outputs.some(([, expression]) => has(fallbacksOf(expression)))) return "plain";
  return outputs.some(([, expression]) => has(termsIn(expression))) ? "computed" : "none";
}

/** A column joins the output column of its name as a fallback, or else becomes a new one. */
export function including(outputs: Output[], source: MergeSource, column: string): Output[] {
  const term = termOf(source, column);
  const index = outputs.findIndex(([name]) => fold(name) === fold(column));
  const [name, expression] = outputs[index] ?? [];
  if (expression && sameTerm(expression, term)) return outputs;
  if (name !== undefined && !`${expression}${term}`.includes("_key[")) {
    return outputs.with(index, [name, withFallback(expression ?? "", term)]);
  }
  const taken = outputs.map(([other]) => other);
  return [...outputs, [unusedName(column, taken), term]];
}

export function excluding(outputs: Output[], term: string): Output[] {
  return outputs.flatMap(([name, expression]): Output[] => {
    const terms = fallbacksOf(expression);
    const rest = terms?.filter((other) => !sameTerm(other, term)) ?? [];
    if (!terms || rest.length === terms.length) return [[name, expression]];
    return rest.length > 0 ? [[name, firstOf(rest)]] : [];
  });
}

export function keyOutputs([first]: MergeSource[]): Output[] {
  return (first?.keys ?? []).map((key, index) => [
    findName(first?.columns ?? [], key) ?? key,
    `_key[${index + 1}]`,
  ]);
}

/** What a merge gives without `columns`, spelled out. */
export function defaultOutputs(sources: MergeSource[]): Output[] {
  let outputs = keyOutputs(sources);
  for (const source of sources) {
    for (const column of source.columns) {
      if (findName(source.keys, column) === undefined) outputs = including(outputs, source, column);
    }
  }
  return outputs;
}
