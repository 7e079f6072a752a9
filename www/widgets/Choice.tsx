import { useId } from "preact/hooks";

interface Props<Value> {
  label: string;
  /** The papers' term, as a tooltip. */
  hint?: string;
  value: Value;
  options: [value: Value, label: string][];
  onChange(value: Value): void;
}

/** A labelled drop-down list whose values keep their type. */
export function Choice<Value>({ label, hint, value, options, onChange }: Props<Value>) {
  const id = useId();
  return (
    <div class="field" title={hint}>
      <label for={id}>{label}</label>
      <select
        id={id}
        value={options.findIndex(([option]) => option === value)}
        onChange={(event) => onChange(options[event.currentTarget.selectedIndex]![0])}
      >
        {options.map(([, text], at) => (
          <option key={at} value={at}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}
