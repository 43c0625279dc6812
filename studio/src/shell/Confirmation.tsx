import { Button, Group, Modal, Stack } from "@mantine/core";
import { type ReactNode, type SubmitEvent, useEffect, useState } from "react";
import { problemsOf } from "../api/client";
import type { Problem } from "../api/types";
import { ProblemNotes } from "../data/ProblemNote";

export type ConfirmationProps = {
  question: string;
  confirm: string;
  /** Whether nothing is lost by it. */
  harmless?: boolean;
  act: () => Promise<unknown>;
  /** What it will do, or the fields that it needs. */
  children: ReactNode;
};

/** Asks before an action. If that fails, it stays open and says why. */
export function Confirmation({
  question,
  confirm,
  harmless,
  act,
  close,
  children,
}: ConfirmationProps & { close: () => void }) {
  const [acting, setActing] = useState(false);
  const [problems, setProblems] = useState<Problem[]>();

  async function proceed(event: SubmitEvent) {
    event.preventDefault();
    setActing(true);
    await act().then(close, (error) => setProblems(problemsOf(error)));
    setActing(false);
  }

  useFocusReturn();

  return (
    <Modal opened onClose={close} title={question} centered>
      <form onSubmit={proceed}>
        <Stack gap="sm" fz="sm">
          <div>{children}</div>
          <ProblemNotes problems={problems} />
          <Group justify="flex-end" gap="xs">
            <Button size="xs" variant="default" data-autofocus onClick={close}>
              Cancel
            </Button>
            <Button size="xs" type="submit" color={harmless ? undefined : "red.9"} loading={acting}>
              {confirm}
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}

/** The dialog is gone before Mantine would give the focus back to what opened it. */
function useFocusReturn() {
  const [opener] = useState(document.activeElement as HTMLElement | null);
  useEffect(() => () => opener?.focus(), [opener]);
}
