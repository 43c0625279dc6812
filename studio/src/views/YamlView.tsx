import { yaml } from "@codemirror/lang-yaml";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import { EditorView, highlightActiveLine } from "@codemirror/view";
import { useEffect, useEffectEvent } from "react";
import { flushSync } from "react-dom";
import type { Problem } from "../api/types";
import { trail } from "../document/source";
import { useWholePipeline } from "../pipeline/useOpenPipeline";
import { useCodeView } from "./useCodeView";

const extensions = [yaml(), lintGutter(), highlightActiveLine(), EditorView.lineWrapping];

export function YamlView() {
  const { draft, source, editable, problems, checking, selected } = useWholePipeline();
  // Rendered at once, or a later keystroke could be undone by this one's text arriving.
  const { mount, view } = useCodeView("Pipeline YAML", draft.text, extensions, (typed) =>
    flushSync(() => editable.change(() => typed, "yaml")),
  );

  useEffect(() => {
    if (!view || checking) return;
    const found = problems.flatMap((problem) => diagnosticOf(problem, view.state.doc));
    view.dispatch(setDiagnostics(view.state, found));
  }, [view, problems, checking]);

  const goTo = useEffectEvent((editor: EditorView, step: string) => {
    const offset = trail(source, ["steps", step])[2]?.key?.range[0] ?? 0;
    const anchor = draft.text.slice(0, offset).replaceAll("\r\n", "\n").length;
    if (!editor.hasFocus) editor.dispatch({ selection: { anchor }, scrollIntoView: true });
  });
  const step = selected?.name;
  useEffect(() => {
    if (view && step) goTo(view, step);
  }, [view, step]);

  return <div ref={mount} style={{ height: "100%" }} />;
}

function diagnosticOf(
  { line, column = 1, length = 1, message, hint }: Problem,
  text: Text,
): Diagnostic[] {
  if (!line || line > text.lines) return [];
  const { from: start, to: end } = text.line(line);
  const from = Math.min(start + column - 1, end);
  const to = Math.min(from + length, end);
  return [{ from, to, severity: "error", message: hint ? `${message}\n${hint}` : message }];
}
