import { InputError } from "../core/errors.js";
import type { Game } from "../core/game.js";
import type { Backend } from "../core/tools.js";
import type { BotSource, BundledSource, CommandSource, ModuleSource } from "../loader/bot-source.js";
import { openInOwnProcess } from "../match/seats/create-seat.js";
import { ProcessSeat } from "../match/seats/process-seat.js";
import type { RecordedTurn } from "../rerun/transcript.js";
import type { MeasuredTurn } from "./instrument.js";
import { type TimedTurn, type Timings, timeTurns } from "./time-turns.js";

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
    runs.push({ backend, ...(await profileModule(game, { ...source, backend }, recorded)) });
  }
  return runs;
}

async function profileCommand(
  game: Game,
  { name, command }: CommandSource,
  recorded: readonly RecordedTurn[],
): Promise<ProfileRun> {
  const timed = await timeTurns(new ProcessSeat(game, command), recorded, game.protocol);
  return { backend: null, bot: name, phases: [], spans: [], ...timed };
}

/** A process starts as cold as a real game does, so no backend gains from code that the other had compiled. */
async function profileModule(
  game: Game,
  source: BundledSource | ModuleSource,
  recorded: readonly RecordedTurn[],
): Promise<Timings> {
  const measured: MeasuredTurn[] = [];
  const onMeasured = (turn: unknown): unknown => measured.push(turn as MeasuredTurn);
  const instrument = { script: "profile/instrument.js", onMeasured };
  const { name, seat, loaded } = await openInOwnProcess(game.name, source, { warmUp: true, instrument });
  if ("failure" in loaded) {
    seat.close();
    throw new InputError(`${name} ${loaded.failure}\n${seat.stderrTail()}`.trimEnd());
  }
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
