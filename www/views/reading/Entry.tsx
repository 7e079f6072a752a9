import { useId, useLayoutEffect, useState } from "preact/hooks";
import { loading } from "../../state/store";

interface Props {
  label: string;
  hint?: string;
  value: string;
  example: string;
  /** Takes only whole numbers. */
  whole?: boolean;
  onChange(value: string): void;
}

/** A typed choice. It is made on Enter or on leaving the field, and is put back if the reading refuses it. */
export function Entry({ label, hint, value, example, whole, onChange }: Props) {
  const [id, busy] = [useId(), loading.value !== undefined];
  const [draft, setDraft] = useState<string>();
  const [made, setMade] = useState(false);
  useLayoutEffect(() => {
    if (busy || !made) return;
    setDraft(undefined);
    setMade(false);
  }, [busy, made]);
  return (
    <div class="field" title={hint}>
      <label for={id}>{label}</label>
      <input
        id={id}
        type="text"
        inputMode={whole ? "numeric" : "text"}
        pattern={whole ? "\\s*\\d{0,9}\\s*" : undefined}
        title={whole ? "A whole number" : undefined}
        value={draft ?? value}
        placeholder={example}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onChange={({ currentTarget: field }) => {
          if (!field.reportValidity()) return;
          onChange(field.value.trim());
          setMade(true);
        }}
      />
    </div>
  );
}
