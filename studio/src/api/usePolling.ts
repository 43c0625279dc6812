import { type DependencyList, useEffect, useEffectEvent } from "react";

const PAUSE_MILLISECONDS = 2000;

/**
 * Asks at once, and again and again while the page is in view. `onChange` is called when an
 * answer differs from the last that was given for the same dependencies.
 */
export function usePolling(
  request: ((signal: AbortSignal) => Promise<unknown>) | undefined,
  dependencies: DependencyList,
  onChange: () => void,
) {
  const changed = useEffectEvent(onChange);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the caller names the dependencies
  useEffect(() => {
    if (!request) return;
    const controller = new AbortController();
    const { signal } = controller;
    let last: string | undefined;
    const poll = async () => {
      if (signal.aborted) return;
      if (last === undefined || !document.hidden) {
        // The page's other requests report a server that does not answer.
        await request(signal).then(
          (answer) => {
            const seen = JSON.stringify([answer]);
            if (last !== undefined && seen !== last) changed();
            last = seen;
          },
          () => undefined,
        );
      }
      setTimeout(poll, PAUSE_MILLISECONDS);
    };
    poll();
    return () => controller.abort();
  }, [...dependencies, !request]);
}
