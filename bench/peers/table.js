// Times csv-parse on one file, into records of text. Node's start and the
// reading of the file are left out. Prints the nanoseconds of one parse, as a build script would run it.
import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";

const text = readFileSync(process.argv[2]);
const start = performance.now();
const rows = parse(text, { columns: true });
const nanoseconds = Math.round((performance.now() - start) * 1e6);
console.log(JSON.stringify({ nanoseconds, rows: rows.length }));
