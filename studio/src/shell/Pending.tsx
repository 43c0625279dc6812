import { Button, Loader } from "@mantine/core";
import { IconAlertCircle } from "@tabler/icons-react";
import type { Requested } from "../api/useRequest";
import { Hint } from "./Hint";
import { Notice } from "./Notice";

/** What shows in place of an answer that has not come, or is a failure. */
export function Pending({ request, what }: { request: Requested<unknown>; what: string }) {
  const problem = request.problems?.[0];
  if (!problem) return <Notice icon={<Loader size="sm" />} title={`Loading ${what}…`} />;
  return (
    <Notice
      icon={<IconAlertCircle color="var(--tenon-bad)" />}
      title={`Cannot show ${what}`}
      actions={
        <Button size="xs" variant="default" onClick={request.reload}>
          Try again
        </Button>
      }
    >
      <div role="alert">
        <div>{problem.step ? `${problem.step}: ${problem.message}` : problem.message}</div>
        <Hint problem={problem} />
      </div>
    </Notice>
  );
}
