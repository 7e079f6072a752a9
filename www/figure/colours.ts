// The figures' colours. A canvas cannot read the style sheet's, so the few that it shares are repeated here.
import { computed, signal } from "@preact/signals";
import { lab } from "d3-color";
import { interpolateLab, piecewise, quantize } from "d3-interpolate";
import type { RolesFrame } from "../wasm/blocktide";

const darkScheme = matchMedia("(prefers-color-scheme: dark)");
const dark = signal(darkScheme.matches);
darkScheme.addEventListener("change", () => (dark.value = darkScheme.matches));

const ramp = (stops: string[], shades = 64) => quantize<string>(piecewise(interpolateLab, stops), shades);

const LIGHT = {
  paper: "#fcfbf8",
  ink: "#1c2330",
  muted: "#5a6372",
  rule: "#dcdad2",
  accent: "#1f5aa6",
  bar: "#5b9fd0",
  empty: "#f0efea",
  inactive: "#d8d9da",
  mark: "#c2500a",
  ramp: ramp(["#eaf0f2", "#b5d5e4", "#5b9fd0", "#1f5aa6"]),
  // Orange against blue, which colour-blind readers can tell apart. An odd number of shades has a middle.
  diverging: ramp(["#a34a06", "#f0a95a", "#f0efea", "#7db4da", "#1f5aa6"], 65),
};
const DARK: Palette = {
  paper: "#14181f",
  ink: "#e9ecf1",
  muted: "#a0a9b8",
  rule: "#363e4c",
  accent: "#7cbdf0",
  bar: "#3f86c6",
  empty: "#1c212a",
  inactive: "#454c58",
  mark: "#ffa94d",
  ramp: ramp(["#1e2835", "#23466e", "#3579b8", "#7cbdf0"]),
  diverging: ramp(["#ffb866", "#a2601f", "#1c212a", "#2f6aa3", "#7cbdf0"], 65),
};

export type Palette = typeof LIGHT;
export const palette = computed(() => (dark.value ? DARK : LIGHT));

/** The position in `ramp` of a strength from 0 to 1. */
export const shadeOf = (strength: number) => Math.round(63 * Math.min(1, Math.max(0, strength || 0)));
/** The position in `diverging` of a strength from −1 to 1. */
export const signedShadeOf = (strength: number) => 32 + Math.round(32 * Math.min(1, Math.max(-1, strength || 0)));
export const shade = (colours: Palette, strength: number) => colours.ramp[shadeOf(strength)]!;
/** The colour of text that is legible on a shade. */
export const inkOn = (background: string) => (lab(background).l > 54 ? "black" : "white");

// Okabe and Ito's colours, then Paul Tol's, both made for colour-blind readers.
const HUES = "#0072b2 #e69f00 #009e73 #cc79a7 #56b4e9 #d55e00 #f0e442 #5d4fb0 #999933 #882255 #117733 #8c613c".split(
  " ",
);

/** Of a role, a group or a kind. Past twelve, the colours come round again, paler. */
export function hue(slot: number) {
  const colour = HUES[slot % HUES.length]!;
  return slot < HUES.length ? colour : interpolateLab(colour, "white")(0.55);
}

/** An inactive role is a quiet grey, so that colour goes to those who do something. */
export function roleColour({ descriptions, slots }: RolesFrame, role: number) {
  return descriptions[role]!.inactive ? palette.value.inactive : hue(slots[role]!);
}
