// Row objects as CSV, so that the one reader sees them too.

function cell(value: unknown) {
  if (value === null || value === undefined || Number.isNaN(value)) return "";
  const text = value instanceof Date ? (value.toJSON() ?? "") : String(value);
  // Any of these could be taken for the separator or for a comment.
  return /[",;|#%\s]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export function rowsAsCsv(rows: readonly Record<string, unknown>[]) {
  const names = new Set<string>();
  for (const row of rows) for (const name of Object.keys(row)) names.add(name);
  const columns = [...names];
  const lines = rows.map((row) => columns.map((name) => cell(row[name])).join());
  return `${columns.map(cell).join()}\n${lines.join("\n")}\n`;
}
