// Large tables shaped like real exports, drawn from a fixed seed.
import { closeSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";

const START = Date.UTC(2023, 0, 1) / 1000;
const STREETS = ["Clark St", "Lake Shore Dr", "Halsted St", "Michigan Ave", "Damen Ave", "Wells St"];

const iso = (seconds) => new Date(1000 * seconds).toISOString().slice(0, 19);
const station = (id) => [`${STREETS[id % STREETS.length]} & ${id}th St`, 13000 + id];
const place = (id) => [(41.7 + id / 3001).toFixed(6), (-87.8 + ((id * 37) % 600) / 3001).toFixed(6)];
const quoted = (cells) => `"${cells.join('","')}"`;

/** `row` takes the time in seconds, and a function that draws a whole number below its argument. */
export const SHAPES = {
  "narrow, ISO times": {
    header: "source,target,time",
    row: (time, below) => `user${below(2000)},user${below(2000)},${iso(time)}`,
  },
  "narrow, epoch seconds": {
    header: "source,target,time",
    row: (time, below) => `${below(2000)},${below(2000)},${time}`,
  },
  "wide, quoted trips": {
    quotes: true,
    header: quoted([
      "ride_id",
      "rideable_type",
      "started_at",
      "ended_at",
      "start_station_name",
      "start_station_id",
      "end_station_name",
      "end_station_id",
      "start_lat",
      "start_lng",
      "end_lat",
      "end_lng",
      "member_casual",
    ]),
    row(time, below) {
      const ends = [below(600), below(600)];
      return quoted([
        [0, 1].map(() => (2 ** 28 + below(2 ** 30)).toString(16).toUpperCase()).join(""),
        below(3) ? "classic_bike" : "electric_bike",
        ...[time, time + 60 + below(3000)].map((moment) => iso(moment).replace("T", " ")),
        ...ends.flatMap(station),
        ...ends.flatMap(place),
        below(4) ? "member" : "casual",
      ]);
    },
  },
};

/** Writes about `size` bytes. Rows are in the order of time only to within an hour, so a reader has to sort them. */
export function writeExport({ header, row }, size, scratchDirectory) {
  let state = 1;
  const below = (limit) => Math.floor(((state = (state * 48271) % 2147483647) / 2147483647) * limit);
  const path = join(scratchDirectory.path, "export.csv");
  const file = openSync(path, "w");
  let [bytes, rows] = [writeSync(file, `${header}\n`), 0];
  while (bytes < size) {
    let block = "";
    for (const end = rows + 1000; rows < end; rows++) block += `${row(START + 5 * rows + below(3600), below)}\n`;
    bytes += writeSync(file, block);
  }
  closeSync(file);
  return { path, bytes, rows };
}
