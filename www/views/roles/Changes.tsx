import { max } from "d3-array";
import { useMemo } from "preact/hooks";
import { palette } from "../../figure/colours";
import { Figure } from "../../figure/Figure";
import type { Chart } from "../../figure/scene";
import { changeKind, showRoles } from "../../state/roles/view";
import type { Change } from "../../wasm/blocktide";
import { Switch } from "../../widgets/Switch";
import { finePercent, percent } from "../../words/numbers";
import { changeInWords } from "./findings";
import type { Ended, Fitted } from "./fitted";
import { ranking } from "./rows";
import { extents, tilePainter } from "./tiles";
import { timeAxis } from "./timeAxis";

const KINDS = [
  ["changes", "Any change"],
  ["switches", "Between active roles"],
] as const;

function changers(fitted: Fitted, changes: Change[]) {
  const spans = extents(fitted.frame.periods);
  return ranking(changes.length, 1.75, (rank) => {
    const { actor, snapshot: at, amount } = changes[rank]!;
    return {
      name: fitted.actors[actor]!,
      value: `${percent(amount)}, ${fitted.times[at]}`,
      lines: [fitted.actors[actor]!, changeInWords(fitted, changes[rank]!)],
      choose: () => showRoles("actor", { actor, at }),
      draw(pen, { left, top, width, height }) {
        tilePainter(fitted, width, height)(pen, actor, left, top);
        pen.rect(left + spans[at]![0] * width - 0.75, top - 2, 1.5, height + 4, { fill: palette.value.ink });
      },
    };
  });
}

export function Changes({ fitted, details }: Ended) {
  const [{ actors, roles, times }, twoKinds] = [fitted, details.survey.switches.length > 0];
  const changes = details.survey[twoKinds ? changeKind.value : "changes"];
  const [listNote, emptyNote] =
    fitted.frame.model === "robust"
      ? ["Every change that is beyond chance, the clearest first.", "Nobody’s mix of roles changed beyond chance."]
      : [
          "The clearest lasting changes, between each mean mix before and after.",
          "Nobody’s mix of roles changed much.",
        ];
  return (
    <Figure
      name="changes"
      title="Who changed most"
      note={changes.length > 0 ? listNote : emptyNote}
      chart={useMemo(() => changers(fitted, changes), [fitted, changes])}
      table={() => ({
        columns: ["Actor", "Snapshot", "From", "To", "Share moved"],
        rows: changes.map(({ actor, snapshot, from, to, amount }) => [
          actors[actor]!,
          times[snapshot]!,
          roles[from]!.name,
          roles[to]!.name,
          amount,
        ]),
      })}
    >
      {twoKinds && (
        <Switch
          label="Kind of change"
          value={changeKind.value}
          options={KINDS}
          onChange={(next) => (changeKind.value = next)}
        />
      )}
    </Figure>
  );
}

function bars({ fitted, details }: Ended): Chart {
  return ({ width, height, em }) => {
    const [{ turnover }, { bar, accent, ink }] = [details.survey, palette.value];
    const box = { left: 0, top: 1.1 * em, width: width - em, height: height - 2.5 * em };
    const axis = timeAxis(fitted, box, em, (at) => (at > 0 ? [`${finePercent(turnover[at - 1]!)} changed role`] : []));
    const most = max(turnover)!;
    const heightOf = (moved: number) => (box.height * moved) / Math.max(most, 0.01);
    return {
      ...axis.scene,
      draw(pen) {
        axis.draw(pen);
        turnover.forEach((moved, step) => {
          const [[start, end], tall] = [axis.spans[step + 1]!, heightOf(moved)];
          const fill = moved === most ? accent : bar;
          pen.rect(start + 0.1 * (end - start), box.top + box.height - tall, 0.8 * (end - start), tall, { fill });
        });
        const x = Math.min(width - 1.3 * em, Math.max(1.3 * em, axis.xs[turnover.indexOf(most) + 1]!));
        pen.text(finePercent(most), x, box.top + box.height - heightOf(most) - 0.6 * em, {
          size: 0.78 * em,
          fill: ink,
          bold: true,
          align: "center",
        });
      },
    };
  };
}

export function Turnover({ fitted, details }: Ended) {
  return (
    <Figure
      name="turnover"
      title="When roles changed"
      note="The share of all memberships that moved."
      height="5.5rem"
      chart={useMemo(() => bars({ fitted, details }), [fitted, details])}
      table={() => ({
        columns: ["Snapshot", "Share moved"],
        rows: details.survey.turnover.map((moved, step) => [fitted.times[step + 1]!, moved]),
      })}
    />
  );
}
