import { Button, Group, Modal, Stack, Text } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { problemsOf } from "../../api/client";
import type { Problem } from "../../api/types";
import { ProblemNotes } from "../ProblemNote";

type Props = {
  label: string;
  icon: ReactNode;
  disabled: boolean;
  question: string;
  confirm: string;
  act: () => Promise<unknown>;
  onDone: () => void;
  /** What it will do. */
  children: ReactNode;
};

/** A button that asks before it acts. */
export function ConfirmedAction({
  label,
  icon,
  disabled,
  question,
  confirm,
  act,
  onDone,
  children,
}: Props) {
  const [state, setState] = useState<"closed" | "asking" | "acting">("closed");
  const [problems, setProblems] = useState<Problem[]>();

  function close() {
    setState("closed");
    setProblems(undefined);
  }

  async function proceed() {
    setState("acting");
    try {
      await act();
      close();
      onDone();
    } catch (error) {
      setProblems(problemsOf(error));
      setState("asking");
    }
  }

  return (
    <>
      <Button
        size="xs"
        variant="default"
        flex="none"
        leftSection={icon}
        disabled={disabled}
        onClick={() => setState("asking")}
      >
        {label}
      </Button>
      <Modal
        opened={state !== "closed"}
        onClose={close}
        title={question}
        centered
        transitionProps={{ exitDuration: 0 }}
      >
        <Stack gap="sm">
          <Text size="sm">{children}</Text>
          <ProblemNotes problems={problems} />
          <Group justify="flex-end" gap="xs">
            <Button size="xs" variant="default" data-autofocus onClick={close}>
              Cancel
            </Button>
            <Button size="xs" color="red.9" loading={state === "acting"} onClick={proceed}>
              {confirm}
            </Button>
          </Group>
        </Stack>
      </Modal>
    </>
  );
}
