import { useMemo, useRef, useState } from "react";
import { amend, type History, record, redo, startHistory, undo } from "../document/history";
import { notifyFailure } from "../shell/notify";

export type EditableText = ReturnType<typeof useText>;

/** The pipeline's text and its history. */
export function useText(saved: string, unsaved = saved) {
  const [history, setHistory] = useState(() => record(startHistory(saved), unsaved));
  // Edits in one event build on each other, and a refused one must be known at once.
  const latest = useRef(history);

  const actions = useMemo(() => {
    const set = (next: History) => {
      latest.current = next;
      setHistory(next);
    };
    return {
      current: () => latest.current.text,
      undo: () => set(undo(latest.current)),
      redo: () => set(redo(latest.current)),
      amend: (edit: (text: string) => string) => set(amend(latest.current, edit)),
      /** Tells the user, and gives false, if the edit is refused. */
      change(edit: (text: string) => string, field?: string): boolean {
        try {
          const last = field === undefined ? undefined : { field, time: Date.now() };
          set(record(latest.current, edit(latest.current.text), last));
          return true;
        } catch (error) {
          notifyFailure(error);
          return false;
        }
      },
    };
  }, []);

  return useMemo(
    () => ({
      ...actions,
      text: history.text,
      canUndo: history.past.length > 0,
      canRedo: history.future.length > 0,
    }),
    [actions, history],
  );
}
