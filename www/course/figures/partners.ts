import type { PlainGraph } from "../../wasm/blocktide";

/** For each actor, those at the other ends of its links. */
export function partnersIn({ actors, links }: PlainGraph) {
  const partners = Array.from({ length: actors }, (): number[] => []);
  for (const [a, b] of links) {
    partners[a]!.push(b);
    partners[b]!.push(a);
  }
  return partners;
}
