import { scaleLinear } from "d3-scale";
import { useMemo, useState } from "preact/hooks";
import { palette } from "../../figure/colours";
import { Figure } from "../../figure/Figure";
import type { Chart } from "../../figure/scene";
import { detail, refit, refitting, setDetail } from "../../state/groups/detail";
import { groupsFrame, shown } from "../../state/groups/shown";
import type { Shown } from "../../state/groups/shown";
import { isShared } from "../../state/groups/view";
import { hasEvents } from "../../state/store";
import type { GroupsFrame, HierarchyLevel, Summary } from "../../wasm/blocktide";
import { nouns } from "../../words/nouns";
import { counted, finePercent } from "../../words/numbers";
import { Term } from "../lens/Term";

function Limit({ label, axis }: { label: string; axis: "max_sources" | "max_targets" | "max_intervals" }) {
  // A limit that is half typed must outlast the answers to earlier ones.
  const [text, setText] = useState(String(detail.peek().limits[axis] ?? ""));
  function onChange({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    if (!input.reportValidity()) return;
    setDetail({ limits: { ...detail.value.limits, [axis]: input.valueAsNumber || undefined }, merges: 0 });
  }
  return (
    <label class="field">
      {label}
      <input
        type="number"
        min={1}
        max={1_000_000}
        placeholder="Any"
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onChange={onChange}
      />
    </label>
  );
}

function Limits({ summary }: { summary: Summary }) {
  const [source, target] = nouns(summary);
  return (
    <div class="fields limits">
      <Limit label={isShared.value ? "Most groups" : `Most ${source} groups`} axis="max_sources" />
      {!isShared.value && <Limit label={`Most ${target} groups`} axis="max_targets" />}
      {summary.clock.kind !== "none" && <Limit label="Most periods" axis="max_intervals" />}
    </div>
  );
}

function describeShape([sources, targets, periods]: GroupsFrame["shape"], { clock }: Summary) {
  const groups = isShared.value ? counted(sources, "group") : `${sources} × ${targets} groups`;
  return clock.kind === "none" ? groups : `${groups}, ${counted(periods, "period")}`;
}

function Kept({ model: { frame, kept, keptByMerging } }: { model: Shown }) {
  if (!frame) return <>the full model</>;
  return (
    <>
      <strong>{finePercent(kept)}</strong> of the <Term of="kept">information</Term>
      {keptByMerging === undefined ? " kept" : ` kept by refitting, ${finePercent(keptByMerging)} by merging alone`}
    </>
  );
}

/** The information kept by each model of the chain, from one cell on the left. */
function curve(chain: HierarchyLevel[], merges: number, summary: Summary): Chart {
  return ({ width, height, em }) => {
    const { accent, bar, ink, muted } = palette.value;
    // The slider below has its thumb's half at each end.
    const x = scaleLinear([chain.length - 1, 0], [0.5 * em, width - 0.5 * em]).clamp(true);
    const point = (at: number): [number, number] => [
      x(at),
      height - 1 - (height - 6) * Math.max(0, chain[at]!.information),
    ];
    const line = `M${chain.map((_, at) => point(at)).join("L")}`;
    return {
      draw(pen) {
        pen.path(`${line}V${height}H${x(0)}Z`, { fill: bar, opacity: 0.16 });
        pen.path(line, { stroke: accent, width: 1.5 });
        pen.text("Information kept", x(0) - 4, height - 0.6 * em, { size: 0.75 * em, fill: muted, align: "right" });
        pen.circle(...point(merges), 4, { fill: accent });
      },
      drag: (at) => setDetail({ merges: Math.round(x.invert(at)) }),
      spots: {
        count: chain.length,
        indexAt: (at) => chain.length - 1 - Math.round(x.invert(at)),
        get(index) {
          const at = chain.length - 1 - index;
          return {
            x: point(at)[0],
            y: point(at)[1],
            lines: [`${finePercent(chain[at]!.information)} kept`, describeShape(chain[at]!.shape, summary)],
            outline: (pen) => pen.circle(...point(at), 4, { stroke: ink }),
            choose: () => setDetail({ merges: at }),
          };
        },
      },
    };
  };
}

/** Moves through the simpler models of a finished fit. */
export function DetailBar({ summary }: { summary: Summary }) {
  const [showsLimits, setShowsLimits] = useState(false);
  const model = shown.value!;
  const { chain } = model;
  const { limits, merges = model.merges } = detail.value;
  const most = chain.length - 1;
  const limited = Object.values(limits).some((limit) => limit !== undefined);
  const shape = describeShape(groupsFrame.value!.shape, summary);
  return (
    <div class="detail">
      <Figure
        name="kept"
        title={detail.value.merges === undefined && model.frame ? "Simplified, to be easy to read" : "Detail"}
        note={
          <>
            {shape}: <Kept model={model} />
          </>
        }
        height="2.4rem"
        chart={useMemo(() => curve(chain, model.merges, summary), [model])}
        table={() => ({
          columns: ["Model", "Information kept"],
          rows: chain.map((rung) => [describeShape(rung.shape, summary), rung.information]),
        })}
      />
      <input
        type="range"
        aria-label="Detail"
        disabled={most === 0}
        max={most}
        value={most - merges}
        aria-valuetext={shape}
        onInput={(event) => setDetail({ merges: most - event.currentTarget.valueAsNumber })}
      />
      <div class="actions">
        <button class="quiet" aria-expanded={showsLimits} onClick={() => setShowsLimits(!showsLimits)}>
          {limited ? "Limits (on)" : "Limits"}
        </button>
        {hasEvents.value && model.frame && model.keptByMerging === undefined && (
          <button
            class="quiet"
            disabled={refitting.value}
            title="Move members and turning points again, with no more groups or periods than now"
            onClick={() => void refit()}
          >
            {refitting.value ? "Refitting…" : "Refit at this detail"}
          </button>
        )}
        {model.frame && !limited && (
          <button class="quiet" onClick={() => setDetail({ merges: 0 })}>
            Full model
          </button>
        )}
      </div>
      {showsLimits && <Limits summary={summary} />}
    </div>
  );
}
