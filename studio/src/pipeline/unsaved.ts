// Each opening of a pipeline is an editor, with unsaved text of its own. The server keeps that text,
// so it outlasts the tab and the server's port. The tab keeps a copy, which is never a keystroke
// behind. An open editor holds a lock, so that no other takes its text over.

import { useEffect, useRef, useState } from "react";
import { api } from "../api/client";
import type { PipelineText, Unsaved } from "../api/types";

// Studios on other folders may have had this port, and so share this storage.
const keyOf = (folder: string, path: string) => `tenon-unsaved:${folder}/${path}`;

const leftUnsaved = new Set<string>();

/** Whether this page has changed a pipeline, open or not, and not saved it. */
export const hasUnsaved = () => leftUnsaved.size > 0;

/** This tab's own unsaved text, or else the newest that a closed editor left. */
export async function findUnsaved(folder: string, path: string, signal: AbortSignal) {
  const [{ texts }, { held }] = await Promise.all([
    api.unsaved(path, signal),
    navigator.locks.query(),
  ]);
  const isClosed = ({ editor }: Unsaved) => !held?.some(({ name }) => name === editor);
  // A tab that is duplicated starts with the storage of the first.
  return [readInTab(folder, path), ...texts].find((unsaved) => unsaved && isClosed(unsaved));
}

/** Keeps an editor's text while it is not saved, in place of the text that it took over. */
export function useKeptUnsaved(
  folder: string,
  { path, text, hash }: PipelineText,
  dirty: boolean,
  takenOver?: Unsaved,
) {
  const [editor] = useState(() => crypto.randomUUID());
  const server = useRef({ last: Promise.resolve(), asked: 0, holder: takenOver?.editor }).current;

  useEffect(() => {
    const closed = new AbortController();
    const { signal } = closed;
    const released = new Promise((resolve) => signal.addEventListener("abort", resolve));
    navigator.locks.request(editor, () => released);
    return () => closed.abort();
  }, [editor]);

  useEffect(() => {
    const unsaved = dirty ? { editor, path, text, hash, time: Date.now() } : undefined;
    keepInTab(folder, path, unsaved);
    const turn = ++server.asked;
    async function send() {
      if (turn !== server.asked) return;
      const replaced = server.holder;
      if (unsaved) await api.keepUnsaved(unsaved);
      if (replaced && replaced !== unsaved?.editor) await api.dropUnsaved(replaced);
      server.holder = unsaved?.editor;
    }
    // If the server cannot keep it, the tab's copy and the warning on leaving remain.
    server.last = server.last.then(send).catch(() => undefined);
  }, [folder, path, text, hash, dirty, editor, server]);
}

function readInTab(folder: string, path: string): Unsaved | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(keyOf(folder, path)) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Sets this tab's copy or, given none, drops it. */
export function keepInTab(folder: string, path: string, unsaved: Unsaved | undefined) {
  if (unsaved) leftUnsaved.add(path);
  else leftUnsaved.delete(path);
  try {
    sessionStorage.removeItem(keyOf(folder, path));
    if (unsaved) sessionStorage.setItem(keyOf(folder, path), JSON.stringify(unsaved));
  } catch {
    // With storage full or forbidden, the server's copy remains.
  }
}
