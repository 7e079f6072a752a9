import { useMemo } from "preact/hooks";
import type { Lens } from "../../engine/protocol";
import { palette, shadeOf } from "../../figure/colours";
import { Figure } from "../../figure/Figure";
import type { Key } from "../../figure/scene";
import { useSize } from "../../figure/surface";
import { fitChecks } from "../../state/compare/fitCheck";
import { shown } from "../../state/groups/shown";
import { hasEvents } from "../../state/store";
import type { Data } from "../../state/store";
import type { FitChecked } from "../../wasm/blocktide";
import { shortfall, STATISTICS } from "../../words/comparing";
import { counted, rough } from "../../words/numbers";
import { headingsOnShow } from "./headings";
import { measures } from "./measures";
import { FAINTEST, fullest, lineName, pictures } from "./pictures";

interface Props {
  lens: Lens;
  data: Data;
}

function Pictures({ lens, data, checked }: Props & { checked: FitChecked }) {
  const { real, simulated, firsts, shared } = checked;
  const [{ names }, unit] = [data.overview, lens === "groups" ? "event" : "link"];
  const [ref, { width }] = useSize<HTMLDivElement>();
  const blocks = [0, 1].map((axis) => headingsOnShow(lens, axis));
  const chart = useMemo(() => pictures(checked, names, blocks, unit), [checked, JSON.stringify(blocks)]);
  const ramp = palette.value.ramp.slice(shadeOf(FAINTEST));
  const legend: Key[] = [{ ramp, low: counted(1, unit), high: counted(fullest(checked), unit) }];
  if (lens === "roles") legend.push({ swatches: blocks[0]!.map(({ name, colour }) => [colour!, name]) });
  function table() {
    const rows = [...real.keys()]
      .filter((at) => real[at]! + simulated[at]! > 0)
      .map((at) => [
        lineName(checked, names, 0, Math.floor(at / firsts[1].length)),
        lineName(checked, names, 1, at % firsts[1].length),
        real[at]!,
        simulated[at]!,
      ]);
    return { columns: ["Row", "Column", "Real", "Simulated"], rows };
  }
  const most = Math.max(...shared);
  const order = `Both are sorted by ${lens === "groups" ? "group, the busiest first" : "main role, its strongest members first"}.`;
  return (
    <div ref={ref} class="pictures">
      <Figure
        name="simulated"
        title="Who is linked to whom, over all time"
        note={most > 1 ? `${order} Up to ${most} nodes share a row or a column.` : order}
        height={`calc(min(${width / 2}px, 30rem) + 1rem)`}
        {...{ chart, table, legend }}
      />
    </div>
  );
}

function Measures({ checked: { statistics, draws } }: { checked: FitChecked }) {
  const { bar, ink, mark } = palette.value;
  const swatches: [string, string][] = [
    [bar, `Range of ${draws} simulations`],
    [ink, "Real, within or near it"],
    [mark, "Real, well outside"],
  ];
  return (
    <Figure
      name="measures"
      title="Real against simulated"
      note="Each line starts at zero."
      height={`${4.4 * statistics.length}rem`}
      chart={useMemo(() => measures(statistics), [statistics])}
      legend={[{ swatches }]}
      table={() => ({
        columns: ["Measure", "Real", "Lowest simulated", "Mean simulated", "Highest simulated", "Real is"],
        rows: statistics.map(({ statistic, real, low, mean, high, verdict }) => [
          STATISTICS[statistic].title,
          real,
          low,
          mean,
          high,
          verdict,
        ]),
      })}
    />
  );
}

/** Data simulated from the model on show, beside the real data. */
export function FitCheck({ lens, data }: Props) {
  if (!hasEvents.value)
    return <p class="note">A check of fit needs the events, which were not saved with this result.</p>;
  const checked = fitChecks[lens].value;
  const sample = checked && checked.sampled < 1 && `${rough(100 * checked.sampled)}%`;
  return (
    <section class="comparison fit-check" aria-busy={!checked}>
      <header>
        <h2>Could the model have made this data?</h2>
      </header>
      {checked ? (
        <>
          <p class="verdict">
            {shortfall(checked.statistics)}{" "}
            {lens === "groups" && shown.value?.frame && (
              <span class="note">This is the simplified model on show. </span>
            )}
            {sample && (
              <span class="note">
                The data is large, so this checks a random {sample} of the {lens === "groups" ? "events" : "actors"}.
              </span>
            )}
          </p>
          <div class="columns">
            <Pictures lens={lens} data={data} checked={checked} />
            <Measures checked={checked} />
          </div>
        </>
      ) : (
        <p class="note waiting">Simulating data from the model…</p>
      )}
    </section>
  );
}
