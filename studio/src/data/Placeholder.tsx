import { Loader } from "@mantine/core";
import type { ReactNode } from "react";
import "./data.css";

type Props = { title: string; icon?: ReactNode; loading?: boolean; children?: ReactNode };

/** Stands where there is nothing to show, or not yet. */
export function Placeholder({ title, icon, loading, children }: Props) {
  return (
    <div className="data-placeholder" role="status">
      <div>
        {loading ? <Loader size="sm" /> : icon}
        <strong>{title}</strong>
        {children}
      </div>
    </div>
  );
}
