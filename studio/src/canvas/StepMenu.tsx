import { Menu } from "@mantine/core";
import { type ComponentProps, type ReactNode, useRef } from "react";
import { usePipeline } from "../pipeline/context";
import { type Place, useAdding } from "./adding";
import { KindIcon, lookOf } from "./kinds";

type Props = { button: ComponentProps<"button">; children: ReactNode };

/** A button on the canvas, and the menu that it opens. */
export function StepMenu({ button, children }: Props) {
  const target = useRef<HTMLButtonElement>(null);
  // Mantine returns the focus after a delay, which would take it from a new step's settings.
  const returnFocus = () => {
    if (document.activeElement?.closest(".step-menu")) target.current?.focus();
  };
  return (
    <Menu
      position="right"
      shadow="md"
      hideDetached={false}
      returnFocus={false}
      onChange={(opened) => opened || returnFocus()}
    >
      <Menu.Target>
        <button type="button" ref={target} {...button} />
      </Menu.Target>
      <Menu.Dropdown className="step-menu">{children}</Menu.Dropdown>
    </Menu>
  );
}

export function KindItems({ place }: { place: Place }) {
  const { catalog } = usePipeline();
  const { add } = useAdding();
  return catalog.steps
    .filter(({ kind }) => kind !== "read")
    .sort((a, b) => Number(a.kind === "write") - Number(b.kind === "write"))
    .map(({ kind }) => (
      <Menu.Item
        key={kind}
        leftSection={<KindIcon kind={kind} size={20} />}
        onClick={() => add(kind, place)}
      >
        {lookOf(kind).label}
      </Menu.Item>
    ));
}
