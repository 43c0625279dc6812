import { Button } from "@mantine/core";
import { IconAlertCircle, IconHelpCircle } from "@tabler/icons-react";
import type { Answer, Problem } from "../api/types";

import "./notes.css";

type Props = {
  problem: Problem;
  /** It stops nothing yet. */
  doubt?: boolean;
  onAnswer?: (answer: Answer) => void;
};

export function ProblemNote({ problem, doubt, onAnswer }: Props) {
  const Icon = doubt ? IconHelpCircle : IconAlertCircle;
  // A place in the pipeline's own text is shown by where the note stands.
  const place = problem.line === undefined ? problem.place : undefined;
  return (
    <div className="problem-note" data-doubt={doubt || undefined}>
      <Icon size={16} aria-hidden />
      <div>
        <p>{problem.message}</p>
        {place && <p className="quiet">{place}</p>}
        {problem.hint && <p className="quiet">{problem.hint}</p>}
        {onAnswer && problem.answers.length > 0 && (
          <div className="problem-answers">
            {problem.answers.map((answer) => (
              <Button key={answer.label} size="compact-xs" onClick={() => onAnswer(answer)}>
                {answer.label}
              </Button>
            ))}
          </div>
        )}
      </div>
    </div>
  );
}

export function ProblemNotes({
  problems,
  ...rest
}: Omit<Props, "problem"> & { problems?: Problem[] }) {
  const distinct = new Map(problems?.map((it) => [`${it.place} ${it.message}`, it]));
  return [...distinct].map(([key, problem]) => (
    <ProblemNote key={key} problem={problem} {...rest} />
  ));
}
