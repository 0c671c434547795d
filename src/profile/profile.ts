import { Worker } from "node:worker_threads";
import { InputError } from "../core/errors.js";
import type { Game } from "../core/game.js";
import type { Answer } from "../core/match.js";
import type { Backend } from "../core/tools.js";
import type { BotSource, CommandSource } from "../referee/bots/bot-source.js";
import { ProcessSeat } from "../referee/process-seat.js";
import { createPrompter, type RecordedTurn } from "../rerun/transcript.js";
import { type Timings, timeTurns } from "./time-turns.js";
import type { ProfileJob } from "./worker.js";

export interface ProfileRun extends Timings {
  /** Null for a bot that is a command. */
  readonly backend: Backend | null;
}

/** One run for each backend, one after the other; or one run of a command. */
export async function profile(
  game: Game,
  source: BotSource,
  recorded: readonly RecordedTurn[],
  backends: readonly Backend[],
): Promise<ProfileRun[]> {
  if (source.kind === "command") return [await profileCommand(game, source, recorded)];
  const runs: ProfileRun[] = [];
  for (const backend of backends) {
    runs.push({ backend, ...(await inFreshThread({ game: game.name, source, backend, recorded })) });
  }
  return runs;
}

async function profileCommand(
  game: Game,
  { name, command }: CommandSource,
  recorded: readonly RecordedTurn[],
): Promise<ProfileRun> {
  const seat = new ProcessSeat(game, command);
  const promptFor = createPrompter(game.protocol);
  const ask = ({ input }: RecordedTurn, limitMs: number): Promise<Answer> =>
    seat.ask(promptFor(input), limitMs);
  return { backend: null, bot: name, phases: [], spans: [], ...(await timeTurns(seat, recorded, ask)) };
}

/** A thread starts as cold as a real game does, so no backend gains from code that the other had compiled. */
function inFreshThread(job: ProfileJob): Promise<Timings> {
  const worker = new Worker(new URL("worker.js", import.meta.url), { workerData: job });
  return new Promise((resolve: (timings: Timings) => void, reject: (error: unknown) => void): void => {
    const onExit = (status: number): void =>
      reject(new InputError(`${job.source.name} exited with status ${status} while it was imported`));
    worker.on("message", resolve).on("error", reject).on("exit", onExit);
  }).finally((): Promise<number> => worker.terminate());
}
