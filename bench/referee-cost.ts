// What the arena adds to each game of an outside referee that returns at once:
//   node dist/bench/referee-cost.js [games]
// Processor time counts the children too, which needs Linux.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compare, ladder, tune } from "../src/arena/index.js";
import { printTable } from "../src/io/terminal.js";

const ROUNDS = 3;
const MS_PER_TICK = 10;
const REFEREE: readonly string[] = ["sh", "referee.sh", "{seed}", "{bot1}", "{bot2}"];
const PARAMETERS: object = { caution: { value: 3, min: 0, max: 10 } };

const games: number = Number(process.argv[2] ?? 1000);
const folder: string = mkdtempSync(join(tmpdir(), "halyard-bench-"));
process.chdir(folder);
const files: Record<string, string> = {
  "referee.sh": "echo $(($1 % 3)); echo 1\n",
  "referee.json": JSON.stringify({ format: "halyard-referee", version: 1, players: 2, command: REFEREE }),
  "a.sh": "echo a\n",
  "b.sh": "echo b\n",
  "a.json": JSON.stringify({ format: "halyard-bot", version: 1, command: "sh a.sh", parameters: PARAMETERS }),
};
for (const [name, text] of Object.entries(files)) writeFileSync(name, text);

const common = { game: "referee.json", games, workers: 1, seed: 1 } as const;
const loop: string = `i=0; while [ $i -lt ${games} ]; do sh referee.sh $i a b; i=$((i + 1)); done`;
const ways: Record<string, () => unknown> = {
  "the referee in a shell's loop": () => spawnSync("sh", ["-c", loop], { stdio: "ignore" }),
  compare: () => compare({ ...common, bots: ["sh a.sh", "sh b.sh"] }),
  ladder: () => ladder({ ...common, bots: ["sh a.sh", "sh b.sh"] }),
  tune: () => tune({ ...common, bot: "a.json", confirm: 0 }),
};

/** The clock, and the processor time of this process and of the children that have ended, in milliseconds. */
function clocks(): number[] {
  const ticks = readFileSync("/proc/self/stat", "latin1").split(") ")[1].split(" ").slice(11, 15);
  return [performance.now(), MS_PER_TICK * ticks.reduce((sum, field) => sum + Number(field), 0)];
}

// The ways take turns, and each keeps its best round.
const bests: number[][] = Object.keys(ways).map(() => [Infinity, Infinity]);
for (let round = 0; round < ROUNDS; round++) {
  for (const [way, play] of Object.values(ways).entries()) {
    rmSync("results", { recursive: true, force: true });
    const start = clocks();
    await play();
    bests[way] = clocks().map((end, clock) => Math.min((end - start[clock]) / games, bests[way][clock]));
  }
}
rmSync(folder, { recursive: true });
const cellsOf = (time: number, clock: number): string[] => [
  time.toFixed(2),
  (time - bests[0][clock]).toFixed(2),
];
printTable(
  ["", "ms a game", "the arena's", "processor ms", "the arena's"],
  Object.keys(ways).map((name, way) => [name, ...bests[way].flatMap(cellsOf)]),
);
