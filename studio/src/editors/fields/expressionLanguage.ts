import type { Completion, CompletionContext } from "@codemirror/autocomplete";
import { snippetCompletion } from "@codemirror/autocomplete";
import { StreamLanguage } from "@codemirror/language";
import type { Column, FunctionHelp } from "../../api/types";
import { KEYWORDS, quoteName, reference } from "../model/names";

export const expressionLanguage = StreamLanguage.define({
  token(stream) {
    if (stream.match(/'[^']*'?|"[^"]*"?/)) return "string";
    if (stream.match(/`[^`]*`?/)) return null;
    if (stream.match(/\d+(\.\d+)?\b|\$\{[^}]*\}/)) return "number";
    if (stream.match(/[\p{L}\p{N}_]+/u)) {
      const isWord = KEYWORDS.includes(stream.current().toLowerCase());
      return isWord || stream.peek() === "(" ? "keyword" : null;
    }
    stream.next();
    return null;
  },
});

export function columnCompletions(columns: Column[], input?: string): Completion[] {
  return columns.map(({ name, type }) => ({
    label: input ? `${input}.${name}` : name,
    apply: input ? reference(input, name) : quoteName(name),
    detail: type === "empty" ? undefined : type,
    boost: 1,
  }));
}

export function functionCompletions(functions: FunctionHelp[]): Completion[] {
  return functions.map(({ name, signature, description }) =>
    snippetCompletion(`${name}(#{})`, {
      label: name,
      detail: signature.slice(name.length),
      info: description.replaceAll("`", ""),
    }),
  );
}

export function complete(context: CompletionContext, options: Completion[]) {
  const before = context.state.sliceDoc(0, context.pos);
  const unclosed = before.replace(/'[^']*'|"[^"]*"|`[^`]*`/g, "");
  if (/['"`]/.test(unclosed)) return null;
  const word = context.matchBefore(/[\p{L}_][\p{L}\p{N}_.]*/u);
  if (!word && !context.explicit) return null;
  return { from: word?.from ?? context.pos, options };
}
