import { CloseButton } from "@mantine/core";
import type { ReactNode } from "react";

type Props = { title: string; onClose?: () => void; children: ReactNode };

/** A pane beside the grid. */
export function Aside({ title, onClose, children }: Props) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section className="data-aside" aria-label={title} tabIndex={0}>
      <div className="data-aside-head">
        <strong className="clipped">{title}</strong>
        {onClose && <CloseButton size="sm" aria-label={`Close ${title}`} onClick={onClose} />}
      </div>
      {children}
    </section>
  );
}
