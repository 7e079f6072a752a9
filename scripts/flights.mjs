// Samples the three million flights of vega-datasets into the table, and the table of airports, that the demo loads.
// They are public records of the US Bureau of Transportation Statistics.
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { asyncBufferFromFile, parquetMetadataAsync, parquetRead } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import Papa from "papaparse";
import { root } from "./run.mjs";
import { whenChanged } from "./stamp.mjs";

const EVERY = 15;
const COLUMNS = ["origin", "destination", "date"];
const source = join(root, "node_modules/vega-datasets/data/flights-3m.parquet");
const output = join(root, "www/demos/flights.csv.gz");
const airports = join(root, "www/demos/airports.csv.gz");
const stamp = join(root, "node_modules", ".flights");

async function sample() {
  const file = await asyncBufferFromFile(source);
  const metadata = await parquetMetadataAsync(file);
  const rows = Array.from({ length: Math.ceil(Number(metadata.num_rows) / EVERY) }, () => []);
  function onChunk({ columnName, columnData, rowStart, rowEnd }) {
    for (let row = Math.ceil(rowStart / EVERY); row * EVERY < rowEnd; row++) {
      const value = columnData[row * EVERY - rowStart];
      const text = value instanceof Date ? value.toISOString().slice(0, 16).replace("T", " ") : value;
      rows[row][COLUMNS.indexOf(columnName)] = text;
    }
  }
  await parquetRead({ file, metadata, compressors, columns: COLUMNS, onChunk });
  writeFileSync(output, gzipSync([COLUMNS, ...rows].map((row) => `${row.join()}\n`).join("")));

  const served = new Set(rows.flat());
  const { data } = Papa.parse(readFileSync(join(source, "../airports.csv"), "utf8"), { header: true });
  const known = data.filter(({ iata }) => served.has(iata));
  writeFileSync(airports, gzipSync(Papa.unparse(known, { columns: ["iata", "state", "latitude", "longitude"] })));
}

if (![output, airports].every(existsSync)) rmSync(stamp, { force: true });
await whenChanged([source, join(root, "scripts", "flights.mjs")], stamp, sample);
