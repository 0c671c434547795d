// A process that ends its parent's children. Its input closes however the parent dies, `kill -9` included,
// where no exit handler would run. Each line lists the families that are alive.
import { createInterface } from "node:readline";
import { killFamily, type Lineage, signalProcess } from "./census.js";

let latest = "[]";
for await (const line of createInterface({ input: process.stdin })) latest = line;
for (const lineage of JSON.parse(latest) as Lineage[]) {
  killFamily(lineage);
  signalProcess(lineage.leader, "SIGKILL");
}
