// The controls of a lesson, which its link holds.
import { computed } from "@preact/signals";
import { lessonValues } from "../state/page";

/** A link can hold anything, so a value that `isSound` rejects gives the usual one. */
export function lessonSetting<Value>(name: string, usual: Value, isSound: (value: Value) => boolean = () => true) {
  const current = computed(() => {
    const value = lessonValues.value[name] as Value;
    const alike = typeof value === typeof usual && value !== null && Array.isArray(value) === Array.isArray(usual);
    return alike && isSound(value) ? value : usual;
  });
  return {
    get value() {
      return current.value;
    },
    set value(value: Value) {
      lessonValues.value = { ...lessonValues.peek(), [name]: value };
    },
  };
}

/** It holds its slider's bounds too, so that a link can ask for nothing that the slider cannot. */
export function ranged(name: string, usual: number, min: number, max: number, step = 1) {
  const isSound = (value: number) => value >= min && value <= max && (step < 1 || Number.isInteger(value));
  return { setting: lessonSetting(name, usual, isSound), min, max, step };
}

/** A whole number that has no slider of its own. */
export const wholeSetting = (name: string, usual: number, least: number, most = 2 ** 31) =>
  ranged(name, usual, least, most).setting;

const SEEDS = 99_999;

export function seedSetting(name = "seed") {
  const { setting } = ranged(name, 1, 0, SEEDS);
  return { setting, next: () => (setting.value = (setting.value % SEEDS) + 1) };
}
