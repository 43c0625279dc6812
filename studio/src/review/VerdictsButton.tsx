import { Button } from "@mantine/core";
import { IconListCheck } from "@tabler/icons-react";
import { useState } from "react";
import type { Step } from "../document/steps";
import { textOf } from "../document/value";
import { VerdictsDialog } from "./VerdictsDialog";

/** Opens the verdicts that a step has. They may be why it is stopped, so it need not be able to run. */
export function VerdictsButton({ step }: { step: Step }) {
  const [opened, setOpened] = useState(false);
  const file = textOf(step.options.decisions);
  if (!file) return null;
  return (
    <section className="editor-section">
      <Button
        size="xs"
        variant="default"
        leftSection={<IconListCheck size={16} />}
        onClick={() => setOpened(true)}
      >
        See or change the verdicts
      </Button>
      <VerdictsDialog file={file} opened={opened} close={() => setOpened(false)} />
    </section>
  );
}
