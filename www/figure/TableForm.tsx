import { useState } from "preact/hooks";
import { whole } from "../words/numbers";
import type { Table } from "./scene";

const PAGE = 200;
const figures = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });
const shown = (value: number) => (Math.abs(value) >= 1000 ? whole(value) : figures.format(value));

export function TableForm({ table: { columns, rows }, label }: { table: Table; label: string }) {
  const [limit, setLimit] = useState(PAGE);
  const kind = (column: number) => (typeof rows[0]?.[column] === "number" ? "number" : undefined);
  return (
    <div class="table-form" role="region" aria-label={`${label}, as a table`} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map((name, column) => (
              <th key={column} scope="col" class={kind(column)}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, limit).map((row, at) => (
            <tr key={at}>
              {row.map((cell, column) => (
                <td key={column} class={kind(column)}>
                  {typeof cell === "number" ? shown(cell) : <bdi>{cell}</bdi>}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > limit && (
        <button class="quiet" onClick={() => setLimit(limit + 5 * PAGE)}>
          Show more of the other {whole(rows.length - limit)} rows
        </button>
      )}
    </div>
  );
}
