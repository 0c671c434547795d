import { format } from "node:util";
import { parentPort, workerData } from "node:worker_threads";
import type { Bot, Player } from "../core/bot.js";
import { InputError, isErrorOf } from "../core/errors.js";
import type { Answer } from "../core/match.js";
import type { Message } from "../core/protocol.js";
import type { Backend, Span, Tools } from "../core/tools.js";
import type { BundledSource, ModuleSource } from "../referee/bots/bot-source.js";
import { loadBot } from "../referee/bots/load-bot.js";
import { IMPORT_LIMIT_MS } from "../referee/create-seat.js";
import { ModuleSeat } from "../referee/module-seat.js";
import { createPrompter, type RecordedTurn } from "../rerun/transcript.js";
import { divertOutput } from "../runtime/output-guard.js";
import { SpanRecorder } from "./span-recorder.js";
import { type Timings, timeTurns } from "./time-turns.js";

export interface ProfileJob {
  readonly game: string;
  readonly source: BundledSource | ModuleSource;
  readonly backend: Backend;
  readonly recorded: readonly RecordedTurn[];
}

async function profileModule({ game, source, backend, recorded }: ProfileJob): Promise<Timings> {
  const bot = await loadBot(game, source, IMPORT_LIMIT_MS).catch((error: unknown): never => {
    throw isErrorOf(InputError, error)
      ? error
      : new InputError(`${source.name} failed on import: ${format(error)}`);
  });
  const recorder = new SpanRecorder();
  const seat = new ModuleSeat(withSpan(bot, recorder.botSpan), {
    backend,
    parameters: source.parameters,
    span: recorder.runtimeSpan,
    warmUp: true,
  });
  const promptFor = createPrompter(bot.sdk.protocol);
  const timed = await timeTurns(seat, recorded, ({ turn, input }: RecordedTurn, limitMs: number): Answer => {
    const prompt = promptFor(input);
    const message = (): Message => recorder.runtimeSpan("parse", prompt.message);
    const ask = (): Answer => seat.ask({ ...prompt, message }, limitMs);
    return turn === 0 ? ask() : recorder.recordTurn(ask);
  });
  return { bot: bot.name, ...timed, phases: recorder.phases, spans: recorder.spans };
}

/** The bot's turns get a span of their own, which tells its spans from the runtime's whatever their names. */
function withSpan(bot: Bot, span: Span): Bot {
  const createPlayer = (name: string, tools: Tools<string>): Player<Message, unknown> =>
    bot.sdk.createPlayer(name, { ...tools, span });
  return { ...bot, sdk: { ...bot.sdk, createPlayer } };
}

// As in a game, what the bot prints or leaves rejected must not spoil the run.
divertOutput((): void => {});
process.on("unhandledRejection", (): void => {});
parentPort?.postMessage(await profileModule(workerData));
