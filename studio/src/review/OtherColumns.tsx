import { useRequest } from "../api/useRequest";
import type { Step } from "../document/steps";
import { usePipeline } from "../pipeline/context";
import { otherCellsOf } from "./otherCells";
import type { Pair, Side } from "./pairs";

const SIDES: Side[] = ["left", "right"];
const DELAY = 150;

type Props = { step: Step; compared: string[]; pair: Pair };

/** The rest of a pair's two rows, which often settles what the compared columns leave in doubt. */
export function OtherColumns({ step, compared, pair }: Props) {
  const { draft } = usePipeline();
  const { data: rows = [] } = useRequest(
    (signal) =>
      Promise.all(SIDES.map((side) => otherCellsOf(draft, step, compared, pair, side, signal))),
    [pair],
    DELAY,
  );
  const names = [...new Set(rows.flatMap((row) => [...(row?.cells.keys() ?? [])]))];
  if (names.length === 0) return null;
  return (
    <tbody className="review-others">
      <tr>
        <th scope="rowgroup">Not compared</th>
        {SIDES.map((side, at) => (
          <td key={side}>{rows[at]?.several && "The first of several such rows"}</td>
        ))}
      </tr>
      {names.map((name) => (
        <tr key={name}>
          <th scope="row">{name}</th>
          {SIDES.map((side, at) => (
            <td key={side} dir="auto">
              {rows[at]?.cells.get(name)}
            </td>
          ))}
        </tr>
      ))}
    </tbody>
  );
}
