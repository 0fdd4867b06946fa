// Writes everyday.jsonl: what Node gives for each rule in everyday.txt.
import { readFileSync, writeFileSync } from "node:fs";

const rules = readFileSync(new URL("everyday.txt", import.meta.url), "utf8").trim().split("\n");
const results = rules.map((rule) => {
  const result = new Function(`"use strict"; ${rule.replace("@@", "")}`)();
  return `${JSON.stringify({ result })}\n`;
});
writeFileSync(new URL("everyday.jsonl", import.meta.url), results.join(""));
