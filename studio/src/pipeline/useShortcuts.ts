import { useWindowEvent } from "@mantine/hooks";

type Commands = Record<"undo" | "redo" | "save" | "run", () => unknown>;

export function useShortcuts(commands: Commands) {
  useWindowEvent("keydown", (event) => {
    const target = event.target as HTMLElement;
    if (event.defaultPrevented || target.closest("[role=dialog]")) return;
    if (event.key === "F6") {
      event.preventDefault();
      focusRegion(target, event.shiftKey ? -1 : 1);
    }
    if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
    const command = new Map([
      ["z", event.shiftKey ? commands.redo : commands.undo],
      ["y", commands.redo],
      ["s", commands.save],
      ["enter", commands.run],
    ]).get(event.key.toLowerCase());
    if (!command) return;
    event.preventDefault();
    if (command === commands.save || command === commands.run) commitField(target);
    command();
  });
}

/** Some fields change the pipeline only as they lose focus. */
function commitField(field: HTMLElement) {
  field.blur();
  field.focus();
}

function focusRegion(from: HTMLElement, direction: number) {
  const regions = [...document.querySelectorAll<HTMLElement>(".top-bar, .region")];
  const current = regions.findIndex((region) => region.contains(from));
  regions.at((current + direction) % regions.length)?.focus();
}
