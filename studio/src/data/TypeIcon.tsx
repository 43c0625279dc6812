import {
  IconAbc,
  IconCalendar,
  IconCircleDashed,
  IconClock,
  IconHash,
  IconToggleLeft,
} from "@tabler/icons-react";
import type { Column } from "../api/types";
import "./notes.css";

const ICONS = {
  text: IconAbc,
  number: IconHash,
  boolean: IconToggleLeft,
  date: IconCalendar,
  timestamp: IconClock,
  empty: IconCircleDashed,
};

/** For the eye only: where the type matters, its name stands in the text as well. */
export function TypeIcon({ column }: { column: Column }) {
  const Icon = ICONS[column.type];
  return <Icon size={15} className="type-icon" data-doubt={column.doubt && true} aria-hidden />;
}
