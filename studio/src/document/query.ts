import { stepOf } from "./names";

export type TableUse = { table: string; from: number; to: number };

const TOKEN = /--.*|\/\*[\s\S]*?\*\/|'(?:[^']|'')*'|"(?:[^"]|"")*"|[\p{L}\p{N}_]+|\S/gu;
const ENDS_FROM = /^(select|where|group|having|order|limit|qualify|window|union|except|intersect)$/;

/** Where a query names steps or their side tables: as its tables, or before a column's name. */
export function tablesInQuery(query: string, steps: string[]): TableUse[] {
  const tokens = [...query.matchAll(TOKEN)].filter(([token]) => !/^(--|\/\*)/.test(token));
  const uses: TableUse[] = [];
  const qualifiers: TableUse[] = [];
  const inFrom = [false];
  tokens.forEach(({ 0: token, index: from }, position) => {
    const previous = tokens[position - 1]?.[0].toLowerCase() ?? "";
    const word = token.toLowerCase();
    if (word === "(") inFrom.push(false);
    else if (word === ")") inFrom.pop();
    else if (word === "from" || ENDS_FROM.test(word)) inFrom.splice(-1, 1, word === "from");

    const name = token.startsWith('"') ? token.slice(1, -1).replaceAll('""', '"') : token;
    const table = stepOf(name, steps)
      ? name
      : steps.find((it) => it.toLowerCase() === name.toLowerCase());
    if (table === undefined) return;
    const use = { table, from, to: from + token.length };
    const isTable =
      /^(from|join|pivot|unpivot)$/.test(previous) || (previous === "," && inFrom.at(-1));
    if (isTable) uses.push(use);
    else if (tokens[position + 1]?.[0] === ".") qualifiers.push(use);
  });
  const used = qualifiers.filter(({ table }) => uses.some((use) => use.table === table));
  return [...uses, ...used].sort((a, b) => a.from - b.from);
}

/** The words that DuckDB reserves, which can name a table only in quotes. */
const KEYWORDS = new Set(
  `all analyse analyze and anti any array as asc asof asymmetric at authorization binary both by
  case cast check collate collation column columns concurrently constraint create cross default
  deferrable desc describe distinct do else end except false fetch for foreign freeze from full
  generated glob grant group having ilike in initially inner intersect into is isnull join
  lambda lateral leading left like limit map natural not notnull null offset on only or order
  outer overlaps pivot pivot_longer pivot_wider placing positional primary qualify references
  returning right select semi show similar some struct summarize symmetric table tablesample
  then to trailing true try_cast union unique unpack unpivot using variadic verbose when where
  window with`.split(/\s+/),
);

export function quoteTable(table: string): string {
  const isBare = /^[a-z_]\w*$/i.test(table) && !KEYWORDS.has(table.toLowerCase());
  return isBare ? table : `"${table.replaceAll('"', '""')}"`;
}
