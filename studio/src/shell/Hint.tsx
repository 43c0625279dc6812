import type { Problem } from "../api/types";

/** A hint of several lines may hold an excerpt of a file, whose columns must line up. */
export function Hint({ problem: { hint } }: { problem: Problem }) {
  if (!hint) return null;
  return (
    <small className="hint" data-lines={hint.includes("\n") || undefined}>
      {hint}
    </small>
  );
}
