import { useId } from "preact/hooks";

interface Props {
  label: string;
  setting: { value: number };
  min: number;
  max: number;
  step?: number;
  format?(value: number): string;
}

/** A slider that shows its value. */
export function Dial({ label, setting, min, max, step = 1, format = String }: Props) {
  const id = useId();
  return (
    <div class="dial">
      <label for={id}>{label}</label>
      <span aria-hidden="true">{format(setting.value)}</span>
      <input
        id={id}
        type="range"
        min={min}
        max={max}
        step={step}
        value={setting.value}
        aria-valuetext={format(setting.value)}
        onInput={(event) => (setting.value = event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}
