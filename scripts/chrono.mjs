// chrono-node's side of scripts/benchmark.py: prints the seconds that each pass over the documents took.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const [folder, path, passes] = process.argv.slice(2);
const chrono = createRequire(`${folder}/`)("chrono-node");
const documents = readFileSync(path, "utf8").trim().split("\n").map((line) => JSON.parse(line));

const seconds = [];
for (let pass = 0; pass < Number(passes); pass++) {
  const started = performance.now();
  for (const { text, reference_time } of documents) {
    for (const result of chrono.parse(text, new Date(reference_time))) result.date();
  }
  seconds.push((performance.now() - started) / 1000);
}
console.log(JSON.stringify(seconds));
