import { IconAlertCircle } from "@tabler/icons-react";
import type { Problem } from "../api/types";

export function ProblemText({ problem }: { problem: Problem }) {
  const where = [problem.step, problem.place].filter(Boolean).join(" · ");
  return (
    <span className="problem-text">
      <IconAlertCircle size={16} />
      <span>
        {where && <small>{where}</small>}
        {problem.message}
        {problem.hint && <small>{problem.hint}</small>}
      </span>
    </span>
  );
}
