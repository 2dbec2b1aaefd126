// Runs subgroup-web, whose entry module is the first argument.
import { readFileSync } from "node:fs";
import process from "node:process";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const peer = await import(pathToFileURL(process.argv[2]));
const tables = new Map();

for await (const line of createInterface({ input: process.stdin })) {
  const job = JSON.parse(line);
  if (!tables.has(job.table)) {
    tables.set(job.table, peer.fromCSV(readFileSync(job.table, "utf8"), { delimiter: "\t" }));
  }
  const table = tables.get(job.table);
  const started = process.cpuUsage();
  const task = {
    table,
    target: peer.binary({ attribute: "target", value: 1 }),
    searchSpace: peer.allSelectors(table, { ignore: ["target"], bins: 10, intervalsOnly: false }),
    qf: peer.standard(1),
    resultSetSize: job.top,
    depth: job.max_conditions,
    constraints: [peer.minSupport(job.min_support)],
  };
  const found = await (job.exact ? peer.apriori(task) : peer.beamSearch(task, { width: job.width }));
  const { user, system } = process.cpuUsage(started);
  const covers = found.entries.map((entry) => Array.from(entry.cover()));
  process.stdout.write(`${JSON.stringify([(user + system) / 1e6, covers])}\n`);
}
