// Blocktide's whole reading of a file, against Papa Parse only splitting it in the same browser.
import { SHAPES, writeExport } from "../exports.mjs";
import { readInBrowser } from "../measure/browser.mjs";
import { splitWithPapa } from "../peers/papa.mjs";
import { megabytes, seconds, table, times, whole } from "../table.mjs";

const [COMPARED_BYTES, STREAMED_BYTES] = [60e6, 1e9];
const REPEATS = 3;

const speed = (bytes, run) => `${whole(bytes / 1e6 / run.seconds)} MB/s`;
const median = (runs) => runs.toSorted((a, b) => a.seconds - b.seconds)[runs.length >> 1];

function checked(reader, run, { rows }) {
  if (run.rows !== rows) throw new Error(`${reader} saw ${run.rows} rows of ${rows}.`);
  return run;
}

export async function reading({ options, scratchDirectory, openPage }) {
  const compared = [];
  for (const [name, shape] of Object.entries(SHAPES)) {
    const { path, ...size } = writeExport(shape, COMPARED_BYTES / options.shrink, scratchDirectory);
    const [ours, theirs] = [[], []];
    for (let repeat = 0; repeat < REPEATS; repeat++) {
      ours.push(checked("Blocktide", await readInBrowser(openPage, path), size));
      theirs.push(checked("Papa Parse", await splitWithPapa(openPage, path, shape), size));
    }
    compared.push({ name, ...size, blocktide: median(ours), papa: median(theirs) });
  }
  const name = "wide, quoted trips";
  const { path, ...size } = writeExport(SHAPES[name], STREAMED_BYTES / options.shrink, scratchDirectory);
  const streamed = { name, ...size, blocktide: checked("Blocktide", await readInBrowser(openPage, path), size) };

  const about = { File: (row) => row.name, Size: (row) => megabytes(row.bytes), Rows: (row) => whole(row.rows) };
  const markdown = [
    `Blocktide splits the rows, reads times and names, and sorts. Papa Parse only splits. Medians of ${REPEATS} runs.`,
    table(compared, {
      ...about,
      Blocktide: (row) => speed(row.bytes, row.blocktide),
      "Papa Parse": (row) => speed(row.bytes, row.papa),
      "Times as fast": (row) => times(row.papa.seconds / row.blocktide.seconds),
    }),
    "One large file, streamed through the page:",
    table([streamed], {
      ...about,
      Time: (row) => seconds(row.blocktide.seconds),
      Speed: (row) => speed(row.bytes, row.blocktide),
      "WebAssembly memory": (row) => megabytes(row.blocktide.peakBytes),
    }),
  ].join("\n\n");
  return { markdown, figures: { compared, streamed } };
}
