import { defaultKeymap } from "@codemirror/commands";
import { Annotation, type Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { useEffect, useEffectEvent, useState } from "react";
import { codeTheme } from "../shell/code";

const fromOutside = Annotation.define<boolean>();

// Ctrl+Enter runs the pipeline.
const keys = keymap.of(defaultKeymap.filter((binding) => binding.key !== "Mod-Enter"));

/** A CodeMirror editor that shows `text`. It has no history of its own: the pipeline has one. */
export function useCodeView(
  label: string,
  text: string,
  extensions: Extension,
  onChange?: (text: string) => void,
) {
  const [parent, mount] = useState<HTMLElement | null>(null);
  const [view, setView] = useState<EditorView>();
  const changed = useEffectEvent((typed: string) =>
    onChange?.(text.includes("\r\n") ? typed.replaceAll("\n", "\r\n") : typed),
  );

  useEffect(() => {
    if (!parent) return;
    const created = new EditorView({
      parent,
      extensions: [
        extensions,
        codeTheme,
        keys,
        lineNumbers(),
        EditorView.theme({ "&": { height: "100%" }, ".cm-content": { padding: "10px 0" } }),
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          const typed = docChanged && !transactions.some((it) => it.annotation(fromOutside));
          if (typed) changed(state.doc.toString());
        }),
      ],
    });
    setView(created);
    return () => created.destroy();
  }, [parent, label, extensions]);

  useEffect(() => {
    if (view) show(view, text.replaceAll("\r\n", "\n"));
  }, [view, text]);

  return { mount, view };
}

/** Replaces only the stretch that differs, which keeps the cursor and the scroll in place. */
function show(view: EditorView, text: string) {
  const old = view.state.doc.toString();
  if (old === text) return;
  const shorter = Math.min(old.length, text.length);
  let from = 0;
  while (from < shorter && old[from] === text[from]) from++;
  let tail = 0;
  while (tail < shorter - from && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  view.dispatch({
    changes: { from, to: old.length - tail, insert: text.slice(from, text.length - tail) },
    annotations: fromOutside.of(true),
  });
}
