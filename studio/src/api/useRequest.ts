import { type DependencyList, useCallback, useEffect, useMemo, useState } from "react";
import { problemsOf } from "./client";
import type { Problem } from "./types";

export type Requested<T> = {
  /** The last answer. It stays while the next is loading, so that the page does not flicker. */
  data?: T;
  problems?: Problem[];
  loading: boolean;
  reload: () => void;
};

/**
 * Asks whenever the dependencies change, after `delay` milliseconds of quiet, and cancels the
 * request that this replaces. Without a `request`, it asks nothing.
 */
export function useRequest<T>(
  request: ((signal: AbortSignal) => Promise<T>) | undefined,
  dependencies: DependencyList,
  delay = 0,
): Requested<T> {
  const [attempt, setAttempt] = useState(0);
  const [answer, setAnswer] = useState<{ to?: object; data?: T; problems?: Problem[] }>({});
  // biome-ignore lint/correctness/useExhaustiveDependencies: the caller names the dependencies
  const question = useMemo(() => request && { request }, [...dependencies, !request, attempt]);

  useEffect(() => {
    if (!question) return;
    const controller = new AbortController();
    const settle = (outcome: typeof answer) => {
      if (!controller.signal.aborted) setAnswer({ to: question, ...outcome });
    };
    const timer = setTimeout(() => {
      question.request(controller.signal).then(
        (data) => settle({ data }),
        (error) => settle({ problems: problemsOf(error) }),
      );
    }, delay);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [question, delay]);

  const reload = useCallback(() => setAttempt((count) => count + 1), []);
  return useMemo(() => {
    if (!question) return { loading: false, reload };
    const loading = answer.to !== question;
    return { data: answer.data, problems: loading ? undefined : answer.problems, loading, reload };
  }, [question, answer, reload]);
}
