interface Props {
  label: string;
  checked: boolean;
  onChange(checked: boolean): void;
}

export function Tick({ label, checked, onChange }: Props) {
  return (
    <label class="tick">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}
