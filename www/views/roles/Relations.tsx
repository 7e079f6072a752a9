import { useMemo } from "preact/hooks";
import { palette, shadeOf, signedShadeOf } from "../../figure/colours";
import { Figure } from "../../figure/Figure";
import { heat } from "../../figure/heat";
import { capital, rough } from "../../words/numbers";
import { Term } from "../lens/Term";
import { useCompatibility } from "./compatibility";
import type { Ended } from "./fitted";
import { RelationGraph } from "./RelationGraph";
import { TimeControl } from "./TimeControl";

const signed = (value: number) => value.toFixed(2).replace("-0.00", "0.00").replace("-", "−");

export function Relations({ fitted, details: { survey } }: Ended) {
  const { roles, undirected, times } = fitted;
  const { matrix, most, evolves, brief, meaning, when, pairs, table } = useCompatibility(fitted);
  const pair = (a: number, b: number, word: string) => `${roles[a]!.said} ${word} ${roles[b]!.said}`;
  const { ramp, diverging } = palette.value;
  const cells = useMemo(
    () =>
      heat({
        rows: roles,
        columns: roles,
        shades: ramp,
        shadeOf: (from, to) => shadeOf(Math.sqrt(matrix[from]![to]! / most)),
        textOf: (from, to) => brief(matrix[from]![to]!),
        lines: (from, to) => [
          pair(from, to, undirected ? "and" : "to"),
          `${capital(meaning)}: ${rough(matrix[from]![to]!)}`,
        ],
      }),
    [fitted, matrix],
  );
  const correlations = useMemo(
    () =>
      heat({
        rows: roles,
        columns: roles,
        shades: diverging,
        shadeOf: (a, b) => signedShadeOf(a === b ? 0 : survey.correlations[a]![b]!),
        textOf: (a, b) => (a === b ? "" : signed(survey.correlations[a]![b]!)),
        lines: (a, b) => [pair(a, b, "and"), `Correlation: ${signed(survey.correlations[a]![b]!)}`],
      }),
    [fitted, survey],
  );

  return (
    <div class={`view relations${roles.length > 6 ? " many" : ""}`}>
      <div class="main">
        <RelationGraph fitted={fitted} />
        {evolves && <TimeControl times={times} whole />}
      </div>
      <div class="side">
        <Figure
          name="compatibility"
          title="Every pair of roles"
          note={
            <>
              The <Term of="compatibility">{meaning}</Term>
              {undirected ? "" : ", from row to column"}
              {when}.
            </>
          }
          chart={cells}
          table={table}
          legend={[{ ramp, low: "0", high: brief(most) }]}
        />
        {/* Two shares that add up to one always have a correlation of −1. */}
        {roles.length > 2 && (
          <Figure
            name="correlations"
            title="Which roles go together"
            note="The correlation of an actor’s shares. They add up to one, so most are below zero."
            chart={correlations}
            table={() => ({
              columns: ["Role", "Other role", "Correlation"],
              rows: pairs.map(([a, b]) => [roles[a]!.name, roles[b]!.name, survey.correlations[a]![b]!]),
            })}
            legend={[{ ramp: diverging, low: "−1, apart", high: "1, together" }]}
          />
        )}
      </div>
    </div>
  );
}
