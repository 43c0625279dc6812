import { useElementSize } from "@mantine/hooks";
import { useReactFlow } from "@xyflow/react";
import { useCallback, useEffect, useEffectEvent } from "react";
import { type Layout, STEP } from "./layout";

const MARGIN = 40;
const LEGIBLE_ZOOM = 0.62;

/** Keeps the whole graph in view while it is legible so, and otherwise the step in hand. */
export function useFraming(layout: Layout, selected: number) {
  const { ref: frame, width, height } = useElementSize<HTMLDivElement>();
  const { setViewport, getViewport, viewportInitialized } = useReactFlow();
  const fitting = Math.min(
    1.1,
    (width - 2 * MARGIN) / layout.width,
    (height - 2 * MARGIN) / layout.height,
  );

  const centred = (zoom: number) => ({
    x: (width - layout.width * zoom) / 2,
    y: Math.max(MARGIN, (height - layout.height * zoom) / 2),
    zoom,
  });

  const reveal = useCallback(
    (step: number, { x, y, zoom } = getViewport()) => {
      const corner = layout.corners[step];
      const within = (offset: number, start: number, size: number, room: number) =>
        Math.max(
          MARGIN / 2 - start * zoom,
          Math.min(offset, room - MARGIN / 2 - (start + size) * zoom),
        );
      if (!corner || width === 0) return setViewport({ x, y, zoom });
      setViewport({
        x: within(x, corner.x, STEP.width, width),
        y: within(y, corner.y, STEP.height, height),
        zoom,
      });
    },
    [layout, width, height, getViewport, setViewport],
  );

  const reframe = useEffectEvent(() => reveal(selected, centred(Math.max(fitting, LEGIBLE_ZOOM))));
  useEffect(() => {
    if (viewportInitialized && layout && width > 0 && height > 0) reframe();
  }, [viewportInitialized, layout, width, height]);

  const follow = useEffectEvent((step: number) => reveal(step));
  useEffect(() => {
    follow(selected);
  }, [selected]);

  return { frame, reveal, fit: () => setViewport(centred(Math.max(fitting, 0.1))) };
}
