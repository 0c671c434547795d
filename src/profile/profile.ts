import { existsSync, realpathSync } from "node:fs";
import { InputError } from "../core/errors.js";
import type { Game } from "../core/game.js";
import type { Backend } from "../core/tools.js";
import type { BotSource, BundledSource, CommandSource, ModuleSource } from "../loader/bot-source.js";
import { entryOf } from "../loader/load-bot.js";
import { openInOwnProcess, type SeatOptions } from "../match/seats/create-seat.js";
import type { ModuleProcessSeat } from "../match/seats/module-process-seat.js";
import { ProcessSeat } from "../match/seats/process-seat.js";
import type { RecordedTurn } from "../rerun/transcript.js";
import type { MeasuredTurn } from "./instrument.js";
import { Locator } from "./locator.js";
import { readRecording } from "./read-recording.js";
import type { Recording } from "./sampler.js";
import { NO_SAMPLES, type Samples } from "./samples.js";
import { finishedTurns, type TimedTurn, type Timings, timeTurns } from "./time-turns.js";

export interface ProfileRun extends Timings {
  /** Null, like `entry`, for a bot that is a command. */
  readonly backend: Backend | null;
  /** The bot's main file. */
  readonly entry: string | null;
  readonly samples: Samples;
}

type Module = BundledSource | ModuleSource;

/** Far more than V8 takes to hand over the profile of the longest game. */
const HANDOVER_LIMIT_MS = 60_000;

/** A module plays twice, timed and then sampled, so that no time in its tables has the sampler's cost. */
export async function profile(
  game: Game,
  source: BotSource,
  recorded: readonly RecordedTurn[],
  { backend, sampling }: { readonly backend: Backend; readonly sampling: boolean },
): Promise<ProfileRun> {
  if (source.kind === "command") return profileCommand(game, source, recorded);
  const path = entryOf(game.name, source);
  const entry = existsSync(path) ? realpathSync(path) : path;
  const timed = await timeModule(game, { ...source, backend }, recorded);
  const run = { ...timed, backend, entry, samples: NO_SAMPLES };
  // A process that fails takes its samples with it, so the second run stops short of that turn.
  const turns = finishedTurns(timed).length;
  if (!sampling || turns === 0) return run;
  const sampled = await sampleModule(game, { ...source, backend }, recorded.slice(0, 1 + turns));
  if (typeof sampled === "string")
    return { ...run, warnings: [...run.warnings, `has no samples: ${sampled}`] };
  const locator = new Locator(entry, source.kind === "module" ? source.code : "");
  return { ...run, samples: readRecording(sampled, locator) };
}

async function profileCommand(
  game: Game,
  { name, command }: CommandSource,
  recorded: readonly RecordedTurn[],
): Promise<ProfileRun> {
  const timed = await timeTurns(new ProcessSeat(game, command), recorded, game.protocol);
  return { backend: null, entry: null, samples: NO_SAMPLES, bot: name, phases: [], spans: [], ...timed };
}

/** A process starts as cold as a real game does, so no backend gains from code that the other had compiled. */
async function start(
  game: Game,
  source: Module,
  instrument: SeatOptions["instrument"],
): Promise<{ readonly name: string; readonly seat: ModuleProcessSeat }> {
  const { name, seat, loaded } = await openInOwnProcess(game.name, source, { warmUp: true, instrument });
  if (!("failure" in loaded)) return { name, seat };
  seat.close();
  throw new InputError(`${name} ${loaded.failure}\n${seat.stderrTail()}`.trimEnd());
}

/** The recording, or why there is none. */
async function sampleModule(
  game: Game,
  source: Module,
  recorded: readonly RecordedTurn[],
): Promise<Recording | string> {
  const { seat } = await start(game, source, { script: "profile/sampler.js", onMeasured: (): void => {} });
  let recording: Recording | undefined;
  const { failure } = await timeTurns(seat, recorded, game.protocol, async (): Promise<void> => {
    recording = (await seat.finishMeasuring(HANDOVER_LIMIT_MS)) as Recording | undefined;
  });
  if (failure !== null) return `under the sampler it failed on turn ${failure.turn}: ${failure.reason}`;
  return recording ?? "its process did not hand them over";
}

async function timeModule(game: Game, source: Module, recorded: readonly RecordedTurn[]): Promise<Timings> {
  const measured: MeasuredTurn[] = [];
  const onMeasured = (turn: unknown): unknown => measured.push(turn as MeasuredTurn);
  const { name, seat } = await start(game, source, { script: "profile/instrument.js", onMeasured });
  const timed = await timeTurns(seat, recorded, game.protocol);
  // The bot's own clock leaves out the pipe, and is the one that its spans are on.
  const offsetMs = (measured[0]?.startMs ?? 0) - timed.turns[0].startMs;
  const turns = timed.turns.map((turn: TimedTurn, index: number): TimedTurn => {
    const { startMs = turn.startMs + offsetMs, durationMs = turn.durationMs } = measured[index] ?? {};
    return { ...turn, startMs, durationMs };
  });
  const spans = measured.flatMap((turn: MeasuredTurn): Timings["spans"] => turn.spans);
  return { bot: name, ...timed, turns, spans, phases: measured.at(-1)?.phases ?? [] };
}
