// The entry of each of the host's threads.
import { InputError, isErrorOf, messageOf } from "../../core/errors.js";
import type { ParameterTable } from "../../core/parameters.js";
import type { BundledSource, ModuleSource } from "../../referee/bots/bot-source.js";
import { loadBot } from "../../referee/bots/load-bot.js";
import { IMPORT_LIMIT_MS } from "../../referee/create-seat.js";
import { divertOutput } from "../../runtime/output-guard.js";
import { resolveParameters } from "../../runtime/parameter-values.js";
import { type Job, type Played, type Reply, toReply } from "./job.js";
import { holdsTooManyBuffers } from "./memory-limit.js";
import { importGame, playJob } from "./play-job.js";
import { trackTimers } from "./track-timers.js";

export interface Inquiry {
  readonly game: string;
  readonly bot: BundledSource | ModuleSource;
}

/** The declared parameters with the source's own values, or why the module did not load. */
export type Inspection = { readonly parameters: ParameterTable } | { readonly failure: string };

/** Without `interrupts`, the thread ends itself if a module runs past its deadline. */
export type Task = { readonly play: Job; readonly interrupts: boolean } | { readonly inspect: Inquiry };

export interface ThreadTask {
  readonly task: Task;
  readonly registryUrl: string;
  /** Shared with the host, which takes a count that stands still for a hung thread. */
  readonly pulse: Int32Array;
}

const PULSE_MS = 1000;

// What a bot prints or throws outside its turn belongs to no game.
divertOutput((): void => {});
process.on("uncaughtException", (): void => {});
const clearTimers: () => void = trackTimers();

export default async function perform({
  task,
  registryUrl,
  pulse,
}: ThreadTask): Promise<Reply<Played | Inspection>> {
  let hasOverrun = false;
  const onOverrun = (): void => {
    hasOverrun = true;
  };
  const beat = (): void => {
    Atomics.add(pulse, 0, 1);
    if (hasOverrun || holdsTooManyBuffers()) process.exit(1);
  };
  setInterval(beat, PULSE_MS);
  const reply = await toReply(async (): Promise<Played | Inspection> => {
    if ("inspect" in task) return inspect(task.inspect);
    const game = await importGame(registryUrl, task.play.game);
    return playJob(game, task.play, { afterTurn: beat, onOverrun: task.interrupts ? undefined : onOverrun });
  });
  clearTimers();
  return reply;
}

async function inspect({ game, bot: source }: Inquiry): Promise<Inspection> {
  try {
    const bot = await loadBot(game, source, IMPORT_LIMIT_MS);
    const parameters = { ...bot.parameters };
    for (const [name, value] of Object.entries(resolveParameters(bot, source.parameters))) {
      const { min, max, integer } = parameters[name];
      parameters[name] = { value, min, max, integer };
    }
    return { parameters };
  } catch (error) {
    if (isErrorOf(InputError, error)) throw error;
    return { failure: `failed on import: ${messageOf(error)}` };
  }
}
