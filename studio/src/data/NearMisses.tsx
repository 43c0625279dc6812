import type { Account } from "../api/types";
import { capitalise, formatCount, plural } from "../shell/format";
import { Aside } from "./Aside";
import { SampleNote } from "./SampleNote";
import "./why.css";

/** The keys that nearly matched, and the changes that would match them. */
export function NearMisses({ account }: { account: Account }) {
  const misses = account.near_misses ?? [];
  const more = (account.near_miss_count ?? 0) - misses.length;
  return (
    <Aside title="Near misses">
      {misses.length === 0 && (
        <p className="quiet">No unmatched key comes close to a key of another input.</p>
      )}
      {account.mends?.map(({ reason, change, rows, at_least }) => (
        <p key={reason + change} className="mend">
          {change} would match {at_least && "at least "}
          {plural(rows, "more row")}.
        </p>
      ))}
      <ul className="near-misses">
        {misses.map((miss) => (
          <li key={JSON.stringify(miss)}>
            <span className="quiet clipped">{miss.left_input}</span>
            <span className="why-value">{miss.left}</span>
            <span className="quiet clipped">{miss.right_input}</span>
            <span className="why-value">{miss.right}</span>
            <span className="near-reason">{capitalise(miss.reason)}</span>
          </li>
        ))}
      </ul>
      {more > 0 && <p className="quiet">and {formatCount(more)} more</p>}
      <SampleNote />
    </Aside>
  );
}
