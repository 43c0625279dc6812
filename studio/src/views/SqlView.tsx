import { sql } from "@codemirror/lang-sql";
import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { Button, CopyButton, Text } from "@mantine/core";
import { IconSql } from "@tabler/icons-react";
import { api } from "../api/client";
import { useRequest } from "../api/useRequest";
import { usePipeline } from "../pipeline/context";
import { Notice } from "../shell/Notice";
import { Pending } from "../shell/Pending";
import { useCodeView } from "./useCodeView";

const extensions = [sql(), EditorState.readOnly.of(true), EditorView.lineWrapping];

export function SqlView() {
  const { draft, steps, dataVersion } = usePipeline();
  const isEmpty = steps.length === 0;
  const request = useRequest(
    isEmpty ? undefined : (signal) => api.sql(draft, signal),
    [draft, dataVersion],
    100,
  );
  const text = request.data?.sql;
  const { mount } = useCodeView("Generated SQL", text ?? "", extensions);

  if (isEmpty) {
    return (
      <Notice icon={<IconSql />} title="No SQL yet">
        Add a step to see the queries that Tenon makes of it.
      </Notice>
    );
  }
  if (text === undefined) return <Pending request={request} what="the SQL" />;
  return (
    <>
      <div className="strip">
        <Text size="xs" c="dimmed" flex={1}>
          The queries that Tenon makes of the steps. To write your own, add a SQL step.
        </Text>
        <CopyButton value={text}>
          {({ copied, copy }) => (
            <Button size="compact-xs" variant="default" onClick={copy}>
              {copied ? "Copied" : "Copy"}
            </Button>
          )}
        </CopyButton>
      </div>
      <div ref={mount} style={{ height: "calc(100% - 38px)" }} />
    </>
  );
}
