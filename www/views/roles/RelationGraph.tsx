import { max } from "d3-array";
import { useMemo } from "preact/hooks";
import { Figure } from "../../figure/Figure";
import { graph } from "../../figure/graph";
import { percent } from "../../words/numbers";
import { inSentence, roleInWords, shareInWords } from "../../words/roles";
import { useCompatibility } from "./compatibility";
import { hasInactive } from "./fitted";
import type { Fitted } from "./fitted";

/** An arrow with less than this share of the strongest is left out, and of the rest only so many are numbered. */
const FAINT = 0.02;
const NUMBERED = 12;

/** The compatibility as arrows. Beside another figure it is `small`, and says less. */
export function RelationGraph({ fitted, small = false }: { fitted: Fitted; small?: boolean }) {
  const { frame, roles, actors, undirected } = fitted;
  const { matrix, most, brief, meaning, when, pairs, table } = useCompatibility(fitted);
  const chart = useMemo(() => {
    const names = roles.map(({ name }) => name);
    const largest = max(frame.descriptions, ({ share, inactive }) => (inactive && hasInactive(fitted) ? 0 : share))!;
    const strong = pairs
      .filter(([from, to]) => matrix[from]![to]! >= FAINT * most && (!undirected || from <= to))
      .sort((a, b) => matrix[b[0]]![b[1]]! - matrix[a[0]]![a[1]]!);
    return graph({
      directed: !undirected,
      discs: frame.descriptions.map((description, role) => ({
        ...roles[role]!,
        size: (roles.length > 6 ? 0.5 : 1) * Math.min(1, description.share / largest),
        lines: [
          names[role]!,
          `${shareInWords(description.share)} of all memberships`,
          roleInWords(description, names, undirected),
          frame.members[role]!.map((actor) => inSentence(actors[actor]!)).join(", "),
        ],
      })),
      arrows: strong.map(([from, to], rank) => ({
        from,
        to,
        weight: 0.6 * Math.sqrt(matrix[from]![to]! / most),
        label: !small && from !== to && rank < NUMBERED ? brief(matrix[from]![to]!) : undefined,
      })),
    });
  }, [fitted, matrix]);
  const rest = `, and a loop is within a role. A disc’s area is ${hasInactive(fitted) ? "an active" : "the"} role’s share`;
  return (
    <Figure
      name="relation-graph"
      title="How the roles relate"
      note={`Wider is a higher ${meaning}${when}${small ? "" : rest}.`}
      chart={chart}
      table={table}
      legend={small ? [] : [{ note: `Those below ${percent(FAINT)} of the strongest are left out.` }]}
    />
  );
}
