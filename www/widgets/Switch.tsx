interface Props<Value> {
  label: string;
  value: Value;
  options: readonly (readonly [value: Value, label: string])[];
  disabled?: boolean;
  onChange(value: Value): void;
}

/** A few choices, all in view. */
export function Switch<Value>({ label, value, options, disabled, onChange }: Props<Value>) {
  return (
    <div class="controls" role="group" aria-label={label}>
      {options.map(([each, text]) => (
        <button key={text} disabled={disabled} aria-pressed={each === value} onClick={() => onChange(each)}>
          {text}
        </button>
      ))}
    </div>
  );
}
