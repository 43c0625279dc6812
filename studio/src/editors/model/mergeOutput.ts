import { findName, fold, reference, sameName, unusedName } from "./names";

export type MergeSource = { name: string; keys: string[]; columns: string[] };
export type Output = [name: string, expression: string];

const NAME = "(?:`(?:[^`]|``)*`|[\\p{L}\\p{N}_]+)";
const TERM = new RegExp(`_key\\[\\d+\\]|${NAME}\\.${NAME}`, "gu");
const TEXT = /'[^']*'|"[^"]*"|(`[^`]*`)/g;

// The dot after the input's name counts, although one in a column's name does not.
const foldTerm = (term: string) =>
  term.replaceAll("`", "").replace(".", "\n").split("\n").map(fold).join(".");
const sameTerm = (a: string, b: string) => foldTerm(a) === foldTerm(b);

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

/** How the outputs use a term: `computed` if it cannot simply be taken out of its expression. */
export function usageIn(outputs: Output[]) {
  const expressions = outputs.map(([, expression]) => expression);
  const plain = new Set(expressions.flatMap((it) => fallbacksOf(it) ?? []).map(foldTerm));
  const all = new Set(expressions.flatMap(termsIn).map(foldTerm));
  return (term: string) =>
    plain.has(foldTerm(term)) ? "plain" : all.has(foldTerm(term)) ? "computed" : "none";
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
  const keys = keyOutputs(sources);
  const byName = new Map<string, { name: string; terms: string[] }>();
  for (const source of sources) {
    for (const name of source.columns.filter((it) => findName(source.keys, it) === undefined)) {
      const output = byName.get(fold(name)) ?? { name, terms: [] };
      output.terms.push(reference(source.name, name));
      byName.set(fold(name), output);
    }
  }
  const taken = keys.map(([name]) => name);
  const others = [...byName.values()].map(
    (it): Output => [unusedName(it.name, taken), firstOf(it.terms)],
  );
  return [...keys, ...others];
}
