import type { Lens } from "../../engine/protocol";
import type { Table } from "../../figure/scene";
import { TableForm } from "../../figure/TableForm";
import { compare, compared, comparisons } from "../../state/compare/comparison";
import { history } from "../../state/compare/history";
import type { PastRun } from "../../state/compare/history";
import { saveTable } from "../../state/save";
import type { Data } from "../../state/store";
import type { RunsOverlap } from "../../wasm/blocktide";
import { Choice } from "../../widgets/Choice";
import { howWell, index, INDEX_MEANING } from "../../words/comparing";
import { nouns } from "../../words/nouns";
import { capital, counted, whole } from "../../words/numbers";
import { CrossTable } from "./CrossTable";

interface AxisProps {
  lens: Lens;
  pair: [PastRun, PastRun];
  axis: number;
  noun: string;
  found: RunsOverlap;
}

function Axis({ lens, pair, axis, noun, found: { overlap, moves } }: AxisProps) {
  const [rows, columns] = pair.map(({ number, names }) => ({
    title: `run ${number}`,
    headings: names[axis]!.map((name) => ({ name })),
  }));
  const { ari, moved, nodes } = overlap;
  if (nodes === 0) return <p class="note">These runs have no {noun} in common.</p>;
  const suffix = axis === 0 ? "" : "-targets";
  const movers: Table = {
    columns: [capital(noun), `In ${rows!.title}`, `In ${columns!.title}`],
    rows: moves.map(({ node, from, to }) => [
      pair[1].nodeNames[node]!,
      rows!.headings[from]!.name,
      columns!.headings[to]!.name,
    ]),
  };
  return (
    <div class="axis-pair">
      <CrossTable
        name={`overlap${suffix}`}
        title={`The ${noun}s’ ${lens === "groups" ? "groups" : "main roles"} agree ${howWell(ari)}`}
        note={
          <>
            <abbr title={INDEX_MEANING}>Agreement {index(ari)}</abbr>, where 1 is the same grouping and 0 is chance.{" "}
            {moved === 0 ? "None" : whole(moved)} of {counted(nodes, noun)} moved.
            {lens === "groups" && " These are the full models."}
          </>
        }
        {...{ noun, overlap }}
        rows={rows!}
        columns={columns!}
        marksMoves
      />
      {moved > 0 && (
        <div class={`movers${suffix}`}>
          <header>
            <h3>Who moved{moves.length < moved && `: the first ${whole(moves.length)}`}</h3>
            <button class="quiet" onClick={() => void saveTable(movers, `moved${suffix}`)}>
              Save the list
            </button>
          </header>
          <TableForm table={movers} label={`The ${noun}s who moved`} />
        </div>
      )}
    </div>
  );
}

/** Two runs, with their labels aligned. */
export function TwoRuns({ lens, data }: { lens: Lens; data: Data }) {
  const [pair, found] = [compared[lens].value, comparisons[lens].value];
  const options = history[lens].value.map(({ number }): [number, string] => [number, `Run ${number}`]);
  const [first, second] = pair?.map(({ number }) => number) ?? [];
  const [source, target] = nouns(data.summary);
  // The runs may be of another reading than the one on show.
  const axes = found?.length === 1 ? ["participant"] : source === target ? ["sender", "recipient"] : [source, target];
  return (
    <section class="comparison" aria-busy={pair && !found}>
      <header>
        <h2>Do two runs agree?</h2>
        {pair && (
          <div class="in-line">
            <Choice label="Compare" value={first!} options={options} onChange={(to) => compare(lens, to, second!)} />
            <Choice label="with" value={second!} options={options} onChange={(to) => compare(lens, first!, to)} />
          </div>
        )}
      </header>
      {!pair && (
        <p class="note">
          A fit starts from random choices. Run it again with a new seed, or change a setting, to see here which {lens}{" "}
          hold and who moves.
        </p>
      )}
      {pair && !found && <p class="note waiting">Comparing…</p>}
      {found?.map((each, axis) => (
        <Axis
          key={axis}
          {...{ lens, axis }}
          pair={pair!}
          noun={lens === "roles" ? "actor" : axes[axis]!}
          found={each}
        />
      ))}
    </section>
  );
}
