import { sum } from "d3-array";
import { useCallback } from "preact/hooks";
import { hue, palette } from "../../../figure/colours";
import { Figure } from "../../../figure/Figure";
import type { Chart } from "../../../figure/scene";
import { useLatest } from "../../../state/latest";
import type { Acquaintances, Newcomer } from "../../../wasm/blocktide";
import { percent } from "../../../words/numbers";
import { ask } from "../../lab/ask";
import { lessonSetting } from "../../settings";
import { mixLines, triangle } from "./triangle";

export const CLUBS = ["Football", "Choir", "Theatre"];
export const SCHOOL: Omit<Newcomer, "mix"> = {
  compatibility: [
    [0.8, 0.05, 0.05],
    [0.05, 0.8, 0.3],
    [0.05, 0.3, 0.8],
  ],
  others: 40,
  seed: 1,
};
/** What each arrow key adds to each share. */
const NUDGES: Record<string, number[]> = {
  ArrowUp: [0.04, -0.02, -0.02],
  ArrowDown: [-0.04, 0.02, 0.02],
  ArrowLeft: [0, 0.02, -0.02],
  ArrowRight: [0, -0.02, 0.02],
};

export const mixSetting = (name: string, usual: number[]) =>
  lessonSetting(
    name,
    usual,
    (mix) =>
      mix.length === 3 &&
      mix.every((share) => typeof share === "number" && share >= 0) &&
      Math.abs(sum(mix) - 1) < 0.01,
  );

export const useAcquaintances = (mix: number[]) =>
  useLatest(mix, (shares) => ask((core) => core.drawAcquaintances({ ...SCHOOL, mix: shares as Newcomer["mix"] })));

export function MixPicker({ name, actor, setting }: { name: string; actor: string; setting: { value: number[] } }) {
  const mix = setting.value;
  function set(wanted: number[]) {
    const shares = wanted.map((share) => Math.max(0, share));
    // Rounded, to keep links short.
    setting.value = shares.map((share) => Math.round((1000 * share) / sum(shares)) / 1000);
  }
  const chart: Chart = useCallback(
    (room) => {
      const { paper, mark, ink } = palette.value;
      const { place, corners, mixAt, draw } = triangle(room, CLUBS);
      const [x, y] = place(mix);
      let pointed = mix;
      return {
        draw(pen) {
          draw(pen);
          corners.forEach((corner, role) =>
            pen.path(`M${corner}L${x},${y}`, { stroke: hue(role), width: 0.5 + 9 * mix[role]!, opacity: 0.8 }),
          );
          pen.circle(x, y, 0.7 * room.em, { fill: mark, stroke: paper, width: 2.5 });
          pen.text(actor, x + room.em * (mix[2]! > 0.6 ? -1 : 1), y - 0.5 * room.em, {
            size: 0.9 * room.em,
            fill: ink,
            halo: paper,
            align: mix[2]! > 0.6 ? "right" : "left",
          });
        },
        drag: (across, down) => set(mixAt(across, down)),
        key({ key }) {
          if (NUDGES[key]) set(setting.value.map((share, role) => share + NUDGES[key]![role]!));
          return key in NUDGES;
        },
        // A click or a tap anywhere moves the actor there.
        spots: {
          count: 0,
          indexAt: (across, down) => ((pointed = mixAt(across, down)), 0),
          get: () => ({ x, y, lines: [], choose: () => set(pointed) }),
        },
      };
    },
    [mix],
  );
  return (
    <Figure
      name={name}
      title={`Drag ${actor}`}
      note={<span aria-live="polite">{mixLines(CLUBS, mix).join(" · ")}</span>}
      chart={chart}
      table={() => ({ columns: ["Role", "Share"], rows: CLUBS.map((club, role) => [club, mix[role]!]) })}
      height="min(20rem, 80vw)"
    />
  );
}

/** Everyone else, with those filled in to whom a link was drawn. */
export function Friends({ met: { chances, linked } }: { met: Acquaintances }) {
  const chart: Chart = useCallback(
    ({ width, height, em }) => {
      const { ink, muted } = palette.value;
      const across = SCHOOL.others / 2;
      const pitch = Math.min(width / across, height / 11);
      return {
        draw(pen) {
          linked.forEach((club, role) => {
            const top = (role * height) / 3 + em;
            pen.text(CLUBS[role]!, 0, top, { size: 0.9 * em, fill: ink, bold: true });
            const chance = `${percent(chances[role]!)} chance with each`;
            pen.text(chance, across * pitch, top, { size: 0.9 * em, fill: muted, align: "right" });
            club.forEach((isFriend, at) => {
              const [x, y] = [((at % across) + 0.5) * pitch, top + 0.8 * em + (Math.floor(at / across) + 0.5) * pitch];
              pen.circle(x, y, 0.38 * pitch, isFriend ? { fill: hue(role) } : { stroke: hue(role), opacity: 0.5 });
            });
          });
        },
      };
    },
    [linked],
  );
  const table = () => ({
    columns: ["Role", "Chance", "Friends"],
    rows: CLUBS.map((club, role) => [club, chances[role]!, linked[role]!.filter(Boolean).length]),
  });
  return (
    <Figure
      name="friends"
      title="Her friends"
      note="Each circle is a pupil with just one role. Friends are filled in."
      chart={chart}
      table={table}
      height="min(20rem, 70vw)"
    />
  );
}
