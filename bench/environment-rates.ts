// Steps a second of a batch on one thread, on every core, and through the Python client. A process on each core, with
// no step in common, shows the most that the machine can gain.
//   node dist/bench/environment-rates.js <game> [python]
// The last needs Linux, for the processor time of the server.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { quantile } from "../src/arena/losses/sample.js";
import { packageRoot } from "../src/backend/package-root.js";
import { createEnv } from "../src/env/index.js";
import { printJson, printTable } from "../src/io/terminal.js";

const GAMES_PER_WORKER = 64;
/** Longer than most duels of Halite II. Every unit takes its lowest allowed action. */
const STEPS = 200;
/** V8 goes on compiling for about this long. */
const WARM_UP_ROUNDS = 5;
/** The ways take turns, and a ratio is the median of those within a round, since a shared host's speed drifts. */
const ROUNDS = 15;
const AS_CHILD = "--child";

/** Plays a round, and resolves to its steps a second by the clock and by the processor time of all that took part. */
type Way = () => Promise<number[]>;

const [game = "", python]: string[] = process.argv.slice(2);

async function library(workers: number): Promise<Way> {
  const games = GAMES_PER_WORKER * workers;
  const env = await createEnv({ game, games, workers });
  const actions = new Uint8Array(env.slots * env.maxUnits);
  return async (): Promise<number[]> => {
    const [start, usage] = [performance.now(), process.cpuUsage()];
    let batch = await env.reset(1);
    for (let step = 0; step < STEPS; step++) batch = await env.step(actions.subarray(0, batch.masks.length));
    const { user, system } = process.cpuUsage(usage);
    return [(performance.now() - start) / 1e3, (user + system) / 1e6].map(
      (seconds) => (games * STEPS) / seconds,
    );
  };
}

const CLIENT: string = `
import os, sys, time, numpy
from halyard_env import HalyardVectorEnv
env = HalyardVectorEnv(sys.argv[1], games=${GAMES_PER_WORKER})
actions = numpy.zeros(env.action_space.shape, int)
def clocks():
    ticks = open(f"/proc/{env.pid}/stat").read().rpartition(")")[2].split()[11:13]
    return numpy.array([time.perf_counter(), time.process_time() + sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")])
for _ in sys.stdin:
    start = clocks()
    result = env.reset(seed=1)
    for _ in range(${STEPS}):
        result = env.step(actions)
    print((${GAMES_PER_WORKER * STEPS} / (clocks() - start)).tolist(), flush=True)
env.close()
`;

/** A child that plays a round for each line that it reads. */
function child(program: string, args: readonly string[]): Way {
  const env = { ...process.env, PYTHONPATH: join(packageRoot, "src/env/python") };
  const { stdin, stdout } = spawn(program, args, { env, stdio: ["pipe", "pipe", "inherit"] });
  return async (): Promise<number[]> => {
    stdin.write("\n");
    return JSON.parse(String(await once(stdout, "data")));
  };
}

function separate(processes: number): Way {
  const children = Array.from({ length: processes }, () =>
    child(process.execPath, [process.argv[1], game, AS_CHILD]),
  );
  return async (): Promise<number[]> => {
    const rates = await Promise.all(children.map((play) => play()));
    const slowest = (clock: number): number => Math.min(...rates.map((rate) => rate[clock]));
    return [processes * slowest(0), slowest(1)];
  };
}

const ways: [string, Way][] = [["createEnv", await library(1)]];
if (python === AS_CHILD) {
  for await (const _ of process.stdin) printJson(await ways[0][1]());
  process.exit(0);
}
const cores: number = availableParallelism();
ways.push([`${cores} workers`, await library(cores)], [`${cores} separate processes`, separate(cores)]);
if (python !== undefined) ways.push(["Python", child(python, ["-B", "-c", CLIENT, game])]);
const rounds: number[][][] = [];
for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
  const rates: number[][] = [];
  for (const [, play] of ways) rates.push(await play());
  if (round >= 0) rounds.push(rates);
}
const median = (values: number[]): number => quantile(values, 0.5);
const cellsOf = (way: number, clock: number): (number | string)[] => [
  Math.round(median(rounds.map((rates) => rates[way][clock]))),
  `${median(rounds.map((rates) => rates[way][clock] / rates[0][clock])).toFixed(2)}x`,
];
printTable(
  [game, "steps a second", "ratio", "steps a processor second", "ratio"],
  ways.map(([name], way) => [name, ...cellsOf(way, 0), ...cellsOf(way, 1)]),
);
process.exit(0);
