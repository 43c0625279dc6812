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

export const replaceTerms = (expression: string, change: (term: string) => string) =>
  expression.replace(new RegExp(`(${TERM.source})|${TEXT.source}`, "gu"), (text, term) =>
    term ? change(term) : text,
  );

/** The terms of an expression that only takes the first that has a value; else undefined. */
function fallbacksOf(expression: string): string[] | undefined {
  const shape = expression.replace(TERM, "#").replace(/\s/g, "");
  if (/^(#|(ifNull|coalesce)\(#(,#)*\))$/i.test(shape)) return termsIn(expression);
  // A value that is just a column's name needs no backticks.
  const [, input, column] = /^([\p{L}\p{N}_]+)\.([\p{L}\p{N}_ ]+)$/u.exec(expression) ?? [];
  const isName = input && column && !/ (and|or|in) /i.test(column);
  return isName ? [reference(input, column)] : undefined;
}

export const firstOf = (terms: string[]) =>
  terms.length < 2
    ? terms.join("")
    : `${terms.length === 2 ? "ifNull" : "coalesce"}(${terms.join(", ")})`;

export function withFallback(expression: string, term: string): string {
  const terms = expression ? (fallbacksOf(expression) ?? [expression]) : [];
  return terms.some((other) => sameTerm(other, term)) ? expression : firstOf([...terms, term]);
}

const columnIn = (term: string) => foldTerm(term).split(".").at(-1);

/**
 * Whether an output is the term's own column, and not another whose blanks it fills. In
 * `Address: ifNull(A.Address, B.Street)`, it is A.Address's, and would be B.Address's too.
 */
const isOwn = (name: string, [first = ""]: string[], term: string) =>
  [fold(name), columnIn(first)].includes(columnIn(term));

/** How the outputs use a term: `plain` in its own column, `computed` where it cannot be taken out. */
export function usageIn(outputs: Output[]) {
  const usages = new Map<string, "plain" | "computed">();
  for (const [name, expression] of outputs) {
    const terms = fallbacksOf(expression);
    for (const term of terms ?? termsIn(expression)) {
      if (terms && isOwn(name, terms, term)) usages.set(foldTerm(term), "plain");
      else if (!terms && !usages.has(foldTerm(term))) usages.set(foldTerm(term), "computed");
    }
  }
  return (term: string) => usages.get(foldTerm(term)) ?? "none";
}

/**
 * A column joins the output column of its name, or else becomes a new one. There it ranks as its
 * input does, and ahead of the columns that only fill blanks.
 */
export function including(
  outputs: Output[],
  sources: MergeSource[],
  source: MergeSource,
  column: string,
): Output[] {
  const term = termOf(source, column);
  const index = outputs.findIndex(([name]) => fold(name) === fold(column));
  const [name, expression = ""] = outputs[index] ?? [];
  if (expression && sameTerm(expression, term)) return outputs;
  if (name === undefined || `${expression}${term}`.includes("_key[")) {
    const taken = outputs.map(([other]) => other);
    return [...outputs, [unusedName(column, taken), term]];
  }
  const terms = fallbacksOf(expression);
  if (!terms || terms.some((other) => sameTerm(other, term))) {
    return outputs.with(index, [name, withFallback(expression, term)]);
  }
  const earlier = sources.slice(0, sources.indexOf(source)).map((it) => reference(it.name, column));
  const place = terms.findLastIndex((it) => earlier.some((other) => sameTerm(it, other))) + 1;
  return outputs.with(index, [name, firstOf(terms.toSpliced(place, 0, term))]);
}

/** Takes a term out of its own columns. Where it fills another's blanks, it stays. */
export function excluding(outputs: Output[], term: string): Output[] {
  return outputs.flatMap(([name, expression]): Output[] => {
    const terms = fallbacksOf(expression) ?? [];
    const rest = terms.filter((other) => !sameTerm(other, term));
    if (rest.length === terms.length || !isOwn(name, terms, term)) return [[name, expression]];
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
  const byName = new Map<string, { name: string; input: string; terms: string[] }>();
  for (const source of sources) {
    for (const name of source.columns.filter((it) => findName(source.keys, it) === undefined)) {
      const output = byName.get(fold(name)) ?? { name, input: source.name, terms: [] };
      output.terms.push(reference(source.name, name));
      byName.set(fold(name), output);
    }
  }
  const taken = keys.map(([name]) => name);
  const others = [...byName.values()].map(
    ({ name, input, terms }): Output => [
      findName(taken, name) ? `${name}_${input}` : name,
      firstOf(terms),
    ],
  );
  return [...keys, ...others];
}
