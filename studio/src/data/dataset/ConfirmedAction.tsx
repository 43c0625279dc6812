import { Button } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { Confirmation, type ConfirmationProps } from "../../shell/Confirmation";

type Props = ConfirmationProps & { label: string; icon: ReactNode; disabled: boolean };

/** A button that asks before it acts. */
export function ConfirmedAction({ label, icon, disabled, ...confirmation }: Props) {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button
        size="xs"
        variant="default"
        flex="none"
        leftSection={icon}
        disabled={disabled}
        onClick={() => setAsking(true)}
      >
        {label}
      </Button>
      {asking && <Confirmation {...confirmation} close={() => setAsking(false)} />}
    </>
  );
}
