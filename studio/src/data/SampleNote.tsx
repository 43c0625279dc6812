import { Anchor } from "@mantine/core";
import { usePipeline } from "../pipeline/context";
import { formatCount } from "../shell/format";
import "./notes.css";

/** Stands beside counts, and says so if they are of a sample. */
export function SampleNote() {
  const { counts, counting, countWhole } = usePipeline();
  if (counts?.sample_rows === undefined) return null;
  return (
    <p className="sample-note">
      From a sample: the first {formatCount(counts.sample_rows)} rows of each large input.{" "}
      {counting ? (
        "Counting…"
      ) : (
        <Anchor component="button" inherit underline="always" onClick={countWhole}>
          Count all rows
        </Anchor>
      )}
    </p>
  );
}
