import { type DragEvent, useState } from "react";

export type Dragged =
  { kind: "column"; input: string; column: string } | { kind: "row"; list: string; index: number };

// A browser hides a drag's data until the drop, but a target must know before if it takes it.
let dragged: Dragged | undefined;

export function dragSource(item: Dragged) {
  return {
    draggable: true,
    onDragStart(event: DragEvent) {
      dragged = item;
      event.dataTransfer.setData("application/x-tenon-field", item.kind);
      event.dataTransfer.effectAllowed = "copyMove";
    },
    onDragEnd() {
      dragged = undefined;
    },
  };
}

/** Props for a drop target. `actionFor` gives what a drop would do, or undefined to refuse it. */
export function useDropTarget(actionFor: (item: Dragged) => (() => void) | undefined) {
  const [over, setOver] = useState(false);

  function claim(event: DragEvent) {
    const action = dragged && actionFor(dragged);
    if (!action || event.defaultPrevented) return undefined;
    event.preventDefault();
    return action;
  }

  const hover = (event: DragEvent) => setOver(claim(event) !== undefined);

  return {
    "data-drop": over || undefined,
    onDragEnter: hover,
    onDragOver: hover,
    onDragLeave: () => setOver(false),
    onDrop(event: DragEvent) {
      setOver(false);
      claim(event)?.();
    },
  };
}
