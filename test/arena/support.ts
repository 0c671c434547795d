import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, vi } from "vitest";
import { cliPath, scratchFolder } from "../support/cli.js";

/** Games of a few milliseconds. */
export const TINY = ["--size", "8x8"];

/** Runs this short never repay the optimising compiler or a second thread, so those are left to tests that ask. */
function commandLine(args: string[]) {
  const isLocalRun = /^(compare|ladder|tune|ablate)$/.test(args[0]) && !args.includes("--queue");
  const workers = isLocalRun ? ["--workers", "1"] : [];
  return ["--no-opt", "--max-old-space-size=200", cliPath, args[0], ...workers, ...args.slice(1)];
}

/** A Halite I bot whose strength depends on `patience`. `extra` runs first in every turn. */
export const growerSource = (extra = "", preamble = "") => `
  import { CARDINALS, defineBot } from "halyard/halite1";
  ${preamble}
  export default defineBot({
    name: "grower",
    parameters: { patience: { value: 5, min: 0, max: 40 }, unused: { value: 1, min: 0, max: 3, integer: true } },
    play(turn) {
      ${extra};
      for (const square of turn.mySquares) {
        const weak = CARDINALS.find((way) => {
          const target = turn.neighbour(square, way);
          return !target.isMine && target.strength < square.strength;
        });
        if (weak) turn.move(square, weak);
        else if (square.strength >= turn.parameters.patience * square.production) {
          turn.move(square, turn.random.chance(0.5) ? "north" : "west");
        }
      }
    },
  });`;

/** A folder with `grower.ts` in it. */
export function project() {
  const folder = scratchFolder();
  const path = (name: string) => join(folder, name);
  const write = (name: string, text: string) => writeFileSync(path(name), text);
  const read = (name: string) => (existsSync(path(name)) ? readFileSync(path(name), "utf8") : "");
  const run = (...args: string[]) =>
    spawnSync(process.execPath, commandLine(args), { cwd: folder, encoding: "utf8", timeout: 110_000 });
  const lineCount = (name: string) => read(name).split("\n").length - 1;
  write("grower.ts", growerSource());
  return {
    folder,
    path,
    write,
    read,
    run,
    json(...args: string[]) {
      const { status, stdout, stderr } = run(...args, "--json");
      expect(status, stderr).toBe(0);
      return JSON.parse(stdout);
    },
    start: (...args: string[]) => start(folder, args),
    /** A results file's games in their own order, without the timings. */
    games: (name: string) =>
      read(name)
        .trimEnd()
        .split("\n")
        .map((line) => JSON.parse(line))
        .filter((record) => record.kind === "game")
        .sort((one, other) => one.stage - other.stage || one.index - other.index)
        .map(({ seats, ...game }) => ({ ...game, ranks: seats.map((seat) => seat.rank) })),
    waitForLines: (name: string, lines: number) =>
      waitUntil(() => expect(lineCount(name)).toBeGreaterThanOrEqual(lines)),
  };
}

function start(cwd: string, args: string[]) {
  const child = spawn(process.execPath, commandLine(args), { cwd });
  onTestFinished(() => void child.kill("SIGKILL"));
  const output = { stdout: "", stderr: "" };
  child.stdout.on("data", (chunk) => (output.stdout += chunk));
  child.stderr.on("data", (chunk) => (output.stderr += chunk));
  return { child, output, ended: once(child, "close").then(([status]) => ({ status, ...output })) };
}

export const waitUntil = (check: () => unknown) => vi.waitFor(check, { timeout: 90_000, interval: 10 });

/** A report without what depends on the clock or on the files' names. */
export const conclusions = (report: object) =>
  JSON.parse(
    JSON.stringify(report, (key, value) =>
      /^(run|results|replay|out|csv|html|\w+Ms)$/.test(key) ? undefined : value,
    ),
  );

export function isRunning(pid: string) {
  return /^\s*[^Z\s]/.test(String(spawnSync("ps", ["-o", "stat=", "-p", pid.trim()]).stdout));
}
