import { useMemo } from "preact/hooks";
import { palette } from "../../figure/colours";
import { useChanges } from "../../state/groups/answers";
import { periodNames } from "../../state/groups/periods";
import { groupsFrame, interval, periodAt, shown } from "../../state/groups/shown";
import { baseline, blocks, choosePeriod, measure, middleOf } from "../../state/groups/view";
import { Choice } from "../../widgets/Choice";
import { capital, percent } from "../../words/numbers";
import { MatrixFigure } from "./MatrixFigure";
import { byChange, byEvents, largestChange } from "./shading";

/** What changed from one period to another. */
export function Changes() {
  const [names, frame, wanted, { columns }] = [periodNames.value, groupsFrame.value!, baseline.value, blocks.value!];
  const after = interval.value ?? shown.value?.findings.turn?.after ?? 0;
  const previous = after > 0 || frame.wraps ? (after + names.length - 1) % names.length : undefined;
  const chosen = wanted === "all" ? undefined : wanted === undefined ? previous : periodAt(frame, wanted);
  const before = chosen === after ? previous : chosen;
  const change = useChanges([[before, after]])?.answer[0];
  const shading = useMemo(
    () =>
      change
        ? byChange(change, columns.count, largestChange(change))
        : { ...byEvents(blocks.value!), shadeOf: () => 64, textOf: () => "" },
    [change ?? frame, palette.value],
  );
  const options = names.map((name, period): [number | undefined, string] => [period, capital(name)]);
  return (
    <MatrixFigure
      name="changes"
      title={`What changed: ${names[after]}, against ${before === undefined ? "all time" : names[before]}`}
      note={
        change
          ? `${percent(change.moved)} of the ${measure.value.noun} would have to move to make the two alike.`
          : "Comparing…"
      }
      shading={shading}
      controls={
        <Choice
          label="Against"
          value={before}
          options={[[undefined, "All time"], ...options.filter(([period]) => period !== after)]}
          onChange={(period) => {
            choosePeriod(after);
            baseline.value = period === undefined ? "all" : middleOf(period);
          }}
        />
      }
    />
  );
}
