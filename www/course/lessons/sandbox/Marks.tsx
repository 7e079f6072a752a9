import { bars } from "../../../figure/bars";
import { palette } from "../../../figure/colours";
import { Figure } from "../../../figure/Figure";

interface Props {
  note: string;
  /** `length` is from 0 to 1. */
  marks: { name: string; value: number; length: number; text: string }[];
}

export function Marks({ note, marks }: Props) {
  const colour = palette.value.bar;
  return (
    <Figure
      name="marks"
      title="The fit against the truth"
      note={note}
      height={`${1.3 * marks.length + 0.3}rem`}
      chart={bars(marks.map((mark) => ({ ...mark, colour, lines: [mark.name, mark.text] })))}
      table={() => ({ columns: ["Measure", "Value"], rows: marks.map(({ name, value }) => [name, value]) })}
    />
  );
}
