import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.propertyName, tags.operatorKeyword], color: "var(--tenon-accent)" },
  { tag: tags.string, color: "var(--tenon-good)" },
  { tag: [tags.number, tags.bool, tags.null, tags.typeName], color: "var(--tenon-warning)" },
  { tag: tags.comment, color: "var(--mantine-color-dimmed)", fontStyle: "italic" },
]);

const frame = EditorView.theme({
  "&": { color: "var(--mantine-color-text)", fontSize: "13px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mantine-font-family-monospace)", lineHeight: "1.6" },
  ".cm-content": { caretColor: "var(--mantine-color-text)" },
  ".cm-gutters": { background: "none", border: "none", color: "var(--mantine-color-dimmed)" },
  ".cm-activeLine, .cm-activeLineGutter": { background: "rgb(120 140 220 / 9%)" },
  ".cm-tooltip": {
    background: "var(--tenon-surface)",
    border: "1px solid var(--tenon-border)",
    borderRadius: "6px",
    boxShadow: "var(--mantine-shadow-md)",
  },
});

/** The look of every CodeMirror editor, light and dark. */
export const codeTheme = [frame, syntaxHighlighting(colours)];
