import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import type { Socket } from "node:net";
import { join } from "node:path";
import { packageRoot } from "../backend/package-root.js";
import * as census from "./census.js";

/** Time for a dead child's last output to arrive, should a child of its own hold the pipes open. */
const DRAIN_MS = 200;

const living: Set<ProcessFamily> = new Set();
let reaper: ChildProcess | null = null;

// Added at once, since the arena takes a listener that appears during a game for a bot's.
process.on("exit", (): void => {
  for (const family of living) family.end();
  reaper?.kill("SIGKILL");
});

/** The built file of a script that is given by its path under `src`. */
export function scriptPath(name: string): string {
  return join(packageRoot, "dist", "src", name);
}

/** A child process and all that it starts, none of which outlives this process. */
export class ProcessFamily {
  readonly leader: ChildProcess;
  /** Resolves to how the leader ended, in words. */
  readonly exited: Promise<string>;
  private readonly strangers: ReadonlySet<string> = census.listStrangers();
  /** Null if it could not start, and once it has been ended. */
  private lineage: census.Lineage | null;

  constructor(program: string, args: readonly string[], options: SpawnOptions) {
    reaper ??= startReaper();
    const mark = randomUUID();
    const marks = `${process.env[census.FAMILY_VARIABLE] ?? ""} ${mark}`.trim();
    const env = { ...process.env, ...options.env, [census.FAMILY_VARIABLE]: marks };
    // Detached, so that Ctrl-C reaches only this process, and is never mistaken for a bot's doing.
    this.leader = spawn(program, args, { ...options, env, detached: true, windowsHide: true });
    this.lineage = this.leader.pid === undefined ? null : { leader: this.leader.pid, mark };
    this.exited = this.watchExit();
    if (this.lineage !== null) living.add(this);
    ProcessFamily.tellReaper();
  }

  signal(name: NodeJS.Signals): void {
    if (this.lineage !== null) census.signalProcess(-this.lineage.leader, name);
  }

  threads(): census.ThreadTimes[] {
    return this.lineage === null
      ? []
      : [...census.membersOf(this.lineage, this.strangers)].flatMap(census.threadsOf);
  }

  /** What its members have already written can still be read. */
  kill(): void {
    if (this.lineage === null) return;
    census.killFamily(this.lineage, this.strangers);
    this.leader.kill("SIGKILL");
  }

  end(): void {
    if (this.lineage === null) return;
    this.kill();
    this.lineage = null;
    living.delete(this);
    ProcessFamily.tellReaper();
    for (const stream of this.leader.stdio) stream?.destroy();
  }

  private static tellReaper(): void {
    const lineages = [...living].map((family: ProcessFamily): unknown => family.lineage);
    reaper?.stdin?.write(`${JSON.stringify(lineages)}\n`);
  }

  private watchExit(): Promise<string> {
    return new Promise((resolve: (reason: string) => void): void => {
      const report = (status: number | null, signal: string | null): void =>
        resolve(signal === null ? `exited with status ${status}` : `was ended by ${signal}`);
      this.leader.on("error", (error: Error): void => resolve(`could not start: ${error.message}`));
      this.leader.on("close", report);
      this.leader.on("exit", (status: number | null, signal: string | null): void => {
        // After a stall, timers run before the pipes are read.
        setTimeout((): unknown => setImmediate(report, status, signal), DRAIN_MS).unref();
      });
    });
  }
}

function startReaper(): ChildProcess {
  const child = spawn(process.execPath, [scriptPath("processes/reaper.js")], {
    detached: true,
    windowsHide: true,
    env: {},
    stdio: ["pipe", "ignore", "ignore"],
  });
  child.on("error", (): void => {}).unref();
  (child.stdin as Socket).on("error", (): void => {}).unref();
  return child;
}
