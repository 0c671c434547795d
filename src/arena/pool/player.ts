// A process that plays one game after another for a `LocalPool`.

import { type Reply, toReply } from "../../core/errors.js";
import { loadGame } from "../../loader/games.js";
import { Disturbance } from "../../match/seats/module-process-seat.js";
import { leaveHangsToWatcher } from "../../own-game/referee.js";
import { connectToParent } from "../../processes/parent.js";
import type { Inquiry, Inspection, Job, Played } from "./job.js";
import { playJob } from "./play-job.js";
import { SeparateTable } from "./separate-table.js";
import { SharedTable } from "./shared-table.js";

export type Task = { readonly play: Job } | { readonly inspect: Inquiry };

export interface PlayerRequest {
  readonly task: Task;
  /** Null to seat modules on this thread; otherwise each gets a process, and this much patience. */
  readonly patience: number | null;
}

export type PlayerReport =
  | { readonly isAlive: true }
  /** Its last words, if a module turns out to need a process of its own. */
  | { readonly habit: string | null }
  /** Null after a `Disturbance`. */
  | { readonly reply: Reply<Played | Inspection | null>; readonly residentBytes: number };

const PULSE_MS = 500;

const { kill, pid }: NodeJS.Process = process;
const report: (report: PlayerReport) => void = connectToParent(perform);
const sharedTable: SharedTable = new SharedTable(giveUp);
let pulseAt = 0;

process.on("uncaughtException", (): never => giveUp(null));

async function perform({ task, patience }: PlayerRequest): Promise<void> {
  const table = patience === null ? sharedTable : new SeparateTable(patience);
  const timer = setInterval(pulse, PULSE_MS);
  const reply = await toReply(async (): Promise<Played | Inspection | null> => {
    if ("inspect" in task) return table.inspect(task.inspect.game, task.inspect.bot);
    leaveHangsToWatcher(patience === null && task.play.timeLimits);
    const game = await loadGame(task.play.gameModule ?? task.play.game);
    return playJob(game, task.play, table, pulse).catch((error: unknown): null => {
      if (error instanceof Disturbance) return null;
      throw error;
    });
  });
  clearInterval(timer);
  sharedTable.checkUntouched();
  report({ reply, residentBytes: process.memoryUsage.rss() });
}

/** A game between modules never returns to the event loop, so its turns call this too. */
function pulse(): void {
  if (performance.now() < pulseAt) return;
  pulseAt = performance.now() + PULSE_MS / 2;
  report({ isAlive: true });
}

function giveUp(habit: string | null): never {
  report({ habit });
  kill.call(process, pid, "SIGKILL");
  throw new Error("this process could not end itself");
}
