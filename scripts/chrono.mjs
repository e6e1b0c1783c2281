// chrono-node's side of benchmark.py: node chrono.mjs FILE PASSES SECONDS. peer.py says what it prints.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const [path, passes, limit] = process.argv.slice(2);
const chrono = createRequire(`${process.cwd()}/`)("chrono-node");
const records = readFileSync(path, "utf8").trim().split("\n").map((line) => JSON.parse(line));

// A date alone would be read in UTC, and all else in the host's zone.
const now = ({ reference_time }) => new Date(reference_time.length > 10 ? reference_time : `${reference_time}T12:00`);
const tag = (record) => chrono.parse(record.text, now(record)).map((result) => [result, result.date()]);

function answer([{ index, text, start }]) {
  const [year, month, day, hour, minute] = ["year", "month", "day", "hour", "minute"].map((part) => start.get(part));
  const moment = new Date(Date.UTC(year, month - 1, day, hour, minute)).toISOString();
  const known = ["hour", "day", "weekday", "month", "year"].find((part) => start.isCertain(part));
  return [index, index + text.length, moment, { hour: "minute", month: "month", year: "year" }[known] ?? "day"];
}

if (Number(passes) === 0) {
  console.log(JSON.stringify(records.map((record) => tag(record).map(answer))));
} else {
  tag({ ...records[0], text: "We met last Friday." });
  const seconds = [];
  for (let pass = 0; pass < Number(passes); pass++) {
    const started = performance.now();
    for (const [place, record] of records.entries()) {
      tag(record);
      if (pass === 0 && performance.now() - started > 1000 * limit) records.length = place + 1;
    }
    seconds.push((performance.now() - started) / 1000);
  }
  console.log(JSON.stringify({ documents: records.length, seconds }));
}
