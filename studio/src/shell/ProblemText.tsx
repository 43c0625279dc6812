import { IconAlertCircle } from "@tabler/icons-react";
import type { Problem } from "../api/types";
import { Hint } from "./Hint";

export function ProblemText({ problem }: { problem: Problem }) {
  const where = [problem.step, problem.place].filter(Boolean).join(" · ");
  return (
    <span className="problem-text">
      <IconAlertCircle size={16} />
      <span>
        {where && <small>{where}</small>}
        {problem.message}
        <Hint problem={problem} />
      </span>
    </span>
  );
}
