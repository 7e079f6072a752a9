// Times in English and in UTC, whatever the machine's settings.
import { range, ticks } from "d3-array";
import { utcTicks } from "d3-time";
import type { Clock, Period } from "../wasm/blocktide";

const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
const WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
const MINUTES_A_DAY = 1440;
const DAY_MS = 86_400_000;

const two = (value: number) => String(Math.floor(value)).padStart(2, "0");

function unitMs(clock: Clock) {
  if (clock.kind === "calendar" || clock.kind === "time_of_day") return 1000;
  return clock.kind === "epoch" ? 1000 / clock.per_second : undefined;
}

/** The minutes in one turn of a folded clock. */
export function circle(clock: Clock) {
  return clock.kind === "folded" ? MINUTES_A_DAY * (clock.fold === "week" ? 7 : 1) : undefined;
}

/** A time, in enough detail to tell it from one that is `apart` away. */
export function formatTime(clock: Clock, time: number, apart: number) {
  if (clock.kind === "folded") {
    const hour = `${two((time % MINUTES_A_DAY) / 60)}:${two(time % 60)}`;
    return clock.fold === "week" ? `${WEEKDAYS[Math.floor(time / MINUTES_A_DAY) % 7]} ${hour}` : hour;
  }
  if (clock.kind === "time_of_day") {
    const minute = `${two(time / 3600)}:${two((time / 60) % 60)}`;
    return apart > 0 && apart < 120 ? `${minute}:${two(time % 60)}` : minute;
  }
  const unit = unitMs(clock);
  if (unit === undefined) {
    const decimals = Math.min(12, Math.max(0, 2 - Math.floor(Math.log10(apart || 1))));
    return String(Number(time.toFixed(decimals)));
  }
  const [date, days] = [new Date(time * unit), (apart * unit) / DAY_MS];
  const month = `${MONTHS[date.getUTCMonth()]} ${date.getUTCFullYear()}`;
  if (days > 300) return month;
  const day = `${date.getUTCDate()} ${month}`;
  if (days >= 1) return day;
  const minute = `${day} ${two(date.getUTCHours())}:${two(date.getUTCMinutes())}`;
  return days * MINUTES_A_DAY < 2 && apart > 0 ? `${minute}:${two(date.getUTCSeconds())}` : minute;
}

export function formatSpan(clock: Clock, start: number, end: number) {
  const [from, to] = [start, end].map((time) => formatTime(clock, time, Math.abs(end - start)));
  if (clock.kind === "number") return from === to ? `time ${from}` : `time ${from} to ${to}`;
  const day = /^.* \d{3,4} (?=\d\d:)/.exec(from!)?.[0] ?? "";
  return from === to ? from! : `${from} to ${to!.startsWith(day) ? to!.slice(day.length) : to}`;
}

/** A snapshot: "time 3", "time 0 to 10", or "from 1 Mar 2001". */
export function formatPeriod(clock: Clock, { start, end }: Period) {
  if (clock.kind === "number") return formatSpan(clock, start, end - start === 1 ? start : end);
  return `from ${formatTime(clock, start, end - start)}`;
}

/** Only the smallest unit in which the date is not round, since its neighbours on the axis tell the rest. */
function tickLabel(date: Date) {
  const [ms, day, month] = [date.getTime(), date.getUTCDate(), date.getUTCMonth()];
  const minute = `${two(date.getUTCHours())}:${two(date.getUTCMinutes())}`;
  if (ms % 1000) return `.${String(date.getUTCMilliseconds()).padStart(3, "0")}`;
  if (ms % 60_000) return `${minute}:${two(date.getUTCSeconds())}`;
  if (ms % DAY_MS) return minute;
  if (day > 1) return `${day} ${MONTHS[month]}`;
  return month > 0 ? MONTHS[month]! : String(date.getUTCFullYear());
}

/** About `count` round times for an axis, with short labels. */
export function timeTicks(clock: Clock, [start, end]: [number, number], count: number): [number, string][] {
  if (clock.kind === "folded") {
    const week = clock.fold === "week";
    const times = range(0, circle(clock)!, week ? MINUTES_A_DAY : count >= 8 ? 180 : 360);
    return times.map((time, day) => [time, week ? WEEKDAYS[day]! : formatTime(clock, time, 1)]);
  }
  const unit = unitMs(clock);
  if (unit === undefined) {
    const times = ticks(start, end, count);
    return times.map((time) => [time, formatTime(clock, time, (end - start) / count)]);
  }
  return utcTicks(new Date(start * unit), new Date(end * unit), count).map((date) => {
    const time = date.getTime() / unit;
    return [time, clock.kind === "time_of_day" ? formatTime(clock, time, (end - start) / count) : tickLabel(date)];
  });
}
