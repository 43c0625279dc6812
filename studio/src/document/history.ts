export type History = {
  past: string[];
  text: string;
  future: string[];
  /** The field of the last change, and when it was made. */
  last?: { field: string; time: number };
};

const MOST_UNDOS = 500;
const PAUSE_MILLISECONDS = 1000;

export const startHistory = (text: string): History => ({ past: [], text, future: [] });

/** Changes to one field without a pause between them, as in typing, are undone together. */
export function record(history: History, text: string, last?: History["last"]): History {
  if (text === history.text) return history;
  const continues =
    last &&
    history.last?.field === last.field &&
    last.time - history.last.time < PAUSE_MILLISECONDS;
  const past = continues ? history.past : [...history.past, history.text].slice(-MOST_UNDOS);
  return { past, text, future: [], last };
}

/** Makes an edit in every text, past and future, so that it cannot be undone. */
export function amend({ past, text, future }: History, edit: (text: string) => string): History {
  const ifPossible = (other: string) => {
    try {
      return edit(other);
    } catch {
      // A text that was half typed cannot be edited.
      return other;
    }
  };
  return { past: past.map(ifPossible), text: edit(text), future: future.map(ifPossible) };
}

export function undo({ past, text, future }: History): History {
  const previous = past.at(-1);
  if (previous === undefined) return { past, text, future };
  return { past: past.slice(0, -1), text: previous, future: [text, ...future] };
}

export function redo({ past, text, future }: History): History {
  const [next, ...rest] = future;
  if (next === undefined) return { past, text, future };
  return { past: [...past, text], text: next, future: rest };
}
