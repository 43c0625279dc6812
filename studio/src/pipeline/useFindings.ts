import { useCallback, useMemo, useState } from "react";
import { api } from "../api/client";
import type { Draft } from "../api/types";
import { usePolling } from "../api/usePolling";
import { useRequest } from "../api/useRequest";

const CHECK_DELAY = 120;
const COUNT_DELAY = 200;

/**
 * What the server finds in the draft: first its columns and faults, then its counts.
 * Unless `paused`, it looks again when a source changes.
 */
export function useFindings(draft: Draft, isEmpty: boolean, paused: boolean) {
  const [dataVersion, setDataVersion] = useState(0);
  const [wholeFor, setWholeFor] = useState<Draft>();
  const whole = wholeFor === draft;

  const check = useRequest(
    isEmpty ? undefined : (signal) => api.check(draft, signal),
    [draft, dataVersion],
    CHECK_DELAY,
  );
  const counts = useRequest(
    isEmpty
      ? undefined
      : async (signal) => ({ draft, ...(await api.counts({ ...draft, whole }, signal)) }),
    [draft, dataVersion, whole],
    CHECK_DELAY + COUNT_DELAY,
  );

  const problems = useMemo(() => {
    // A fault that was counted in an earlier text may be the very one that has just been mended.
    const counted = counts.problems ?? (counts.data?.draft === draft ? counts.data.problems : []);
    const all = [...(check.problems ?? check.data?.problems ?? []), ...counted];
    return [...new Map(all.map((it) => [`${it.step} ${it.place} ${it.message}`, it])).values()];
  }, [check, counts, draft]);

  const refresh = useCallback(() => setDataVersion((version) => version + 1), []);
  usePolling(
    isEmpty || paused ? undefined : (signal) => api.stamp(draft, signal),
    [draft],
    refresh,
  );

  return useMemo(
    () => ({
      check: check.data,
      counts: counts.data,
      checking: check.loading,
      counting: counts.loading,
      countWhole: () => setWholeFor(draft),
      problems,
      dataVersion,
      refresh,
    }),
    [check, counts, draft, problems, dataVersion, refresh],
  );
}
