import { Button } from "@mantine/core";
import { IconBulb } from "@tabler/icons-react";
import type { Mend } from "../api/types";
import { freeName } from "../document/names";
import type { Step } from "../document/steps";
import { insertStep } from "../document/structure";
import { useWholePipeline } from "../pipeline/useOpenPipeline";
import { capitalise, plural } from "../shell/format";
import "./notes.css";

/** The changes that would match more of a step's rows, each with a button that makes it. */
export function Mends({ step }: { step: Step }) {
  const { counts, counting, steps, columnsOf, applyFix, restructure } = useWholePipeline();
  const { mends = [], advice } = counts?.steps[step.name] ?? {};
  if (mends.length === 0)
    return advice ? <p className="quiet mends">{capitalise(advice)}</p> : null;

  // A key that is itself an expression is no column of its input.
  const canConvert = ({ conversions }: Mend) =>
    conversions.every(({ input, column }) => {
      const table = step.inputs.find(({ name }) => name === input)?.table ?? "";
      return columnsOf(table)?.some(({ name }) => name === column);
    });

  function convertKeys({ conversions }: Mend) {
    const taken = steps.map(({ name }) => name);
    const inserts = conversions.map(({ input, column, expression }) => {
      const name = freeName(`${input}_keyed`, taken);
      taken.push(name);
      return insertStep(
        name,
        { convert: { set: { [column]: expression } } },
        { step: step.name, input },
      );
    });
    restructure((text, ...rest) =>
      inserts.reduce((edited, insert) => insert(edited, ...rest), text),
    );
  }

  return (
    <div className="mends">
      {mends.map((mend) => {
        const { reason, change, rows, at_least, options, conversions } = mend;
        const converts = conversions.length > 0;
        return (
          <div key={reason + change} className="problem-note" data-doubt>
            <IconBulb size={16} aria-hidden />
            <div>
              <p>
                {at_least && "At least "}
                {plural(rows, "more row")} would match with {change}
              </p>
              {canConvert(mend) && (
                <div className="problem-fixes">
                  <Button
                    size="compact-xs"
                    disabled={counting}
                    onClick={() =>
                      converts
                        ? convertKeys(mend)
                        : applyFix({ label: change, step: step.name, set: options })
                    }
                  >
                    {converts ? "Add steps that convert the keys" : `Set ${change}`}
                  </Button>
                </div>
              )}
            </div>
          </div>
        );
      })}
    </div>
  );
}
