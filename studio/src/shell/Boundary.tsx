import { IconAlertCircle } from "@tabler/icons-react";
import { Component, type ReactNode } from "react";
import { Notice } from "./Notice";

type Props = { resetOn: unknown; children: ReactNode };

/** Keeps a fault in one panel from taking the page, and the user's way to Save, with it. */
export class Boundary extends Component<Props, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError = (error: unknown) => ({ error });

  override componentDidUpdate(previous: Props) {
    if (this.state.error && previous.resetOn !== this.props.resetOn) {
      this.setState({ error: undefined });
    }
  }

  override render() {
    if (!this.state.error) return this.props.children;
    return (
      <Notice
        icon={<IconAlertCircle color="var(--tenon-bad)" />}
        title="The studio cannot show this"
      >
        Your pipeline is unharmed. {String(this.state.error)}
      </Notice>
    );
  }
}
