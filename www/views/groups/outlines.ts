// The outlines of countries, which load with the first map that needs them.
import { computed, signal } from "@preact/signals";
import type { ExtendedFeature } from "d3-geo";
import { feature } from "topojson-client";
import fine from "world-atlas/countries-50m.json?url";
import coarse from "world-atlas/countries-110m.json?url";
import { asset } from "../../engine/spawn";

export const ATLASES = { fine, coarse };

const loaded = { fine: signal<ExtendedFeature[]>([]), coarse: signal<ExtendedFeature[]>([]) };
/** Changes when a map should be drawn again. */
export const outlinesAtHand = computed(() => [loaded.fine.value, loaded.coarse.value]);
const asked = new Set<string>();

async function load(detail: keyof typeof loaded) {
  const atlas = await (await fetch(asset(ATLASES[detail]))).json();
  loaded[detail].value = (
    feature(atlas, atlas.objects.countries) as unknown as { features: ExtendedFeature[] }
  ).features;
}

/** For a map that is so many kilometres wide. A city gets none: they are kilometres out, and would mislead. */
export function outlines(kilometres: number) {
  if (kilometres < 80) return [];
  const detail = kilometres < 2500 ? "fine" : "coarse";
  // A map without outlines is still a map, and the next one tries again.
  if (!asked.has(detail)) load(detail).catch(() => asked.delete(detail));
  asked.add(detail);
  return loaded[detail].value;
}
