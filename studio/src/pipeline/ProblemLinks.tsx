import { UnstyledButton } from "@mantine/core";
import type { Problem } from "../api/types";
import { ProblemText } from "../shell/ProblemText";
import { usePipeline } from "./context";

type Props = { problems: Problem[]; showYaml: () => void; onFollow?: () => void };

/** Each problem leads to its step or, if it has none, to the text. */
export function ProblemLinks({ problems, showYaml, onFollow }: Props) {
  const { steps, select } = usePipeline();
  return problems.map((problem) => (
    <UnstyledButton
      key={`${problem.step} ${problem.line} ${problem.message}`}
      className="problem-link"
      onClick={() => {
        if (steps.some((step) => step.name === problem.step)) select(problem.step);
        else showYaml();
        onFollow?.();
      }}
    >
      <ProblemText problem={problem} />
    </UnstyledButton>
  ));
}
