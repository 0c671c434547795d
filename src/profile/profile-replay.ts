import type { Backend } from "../core/tools.js";
import { resolveBot } from "../loader/resolve-bot.js";
import { TRACE } from "../outputs/kinds.js";
import type { ForceOption } from "../outputs/outputs.js";
import { Outputs } from "../outputs/outputs.js";
import { readReplayFile } from "../replay/replay-file.js";
import type { RecordedTurn } from "../rerun/transcript.js";
import { transcribe } from "../rerun/transcript.js";
import type { ProfileRun } from "./profile.js";
import { profile } from "./profile.js";
import type { RunSummary } from "./summary.js";
import { summarise } from "./summary.js";
import { makeTrace } from "./trace.js";

export interface ProfileOptions extends ForceOption {
  readonly player: number;
  readonly backend?: Backend;
  readonly trace?: string;
}

/** The JSON of `profile`. */
export interface ProfileReport {
  readonly game: string;
  readonly bot: string;
  readonly player: number;
  readonly units: string;
  readonly setupLimitMs: number;
  readonly limitMs: number;
  readonly runs: readonly RunSummary[];
  readonly trace: string | null;
}

const SIDE_BY_SIDE: readonly Backend[] = ["wasm", "ts"];

export async function profileReplay(
  path: string,
  bot: string,
  { player, backend, trace, force }: ProfileOptions,
): Promise<ProfileReport> {
  const { game, replay } = await readReplayFile(path);
  const recorded = transcribe(replay, player);
  const source = await resolveBot(game.name, bot);
  const outputs = new Outputs({ force, bots: [source], inputs: [path] });
  const traceFile = trace === undefined ? null : await outputs.claim(trace, TRACE);
  const only = backend ?? (source.kind === "command" ? undefined : source.backend);
  const runs = await profile(game, source, recorded, only === undefined ? SIDE_BY_SIDE : [only]);
  traceFile?.write(makeTrace(runs));

  const [setup, firstTurn] = recorded;
  const peakUnits = recorded.reduce(
    (peak: number, turn: RecordedTurn): number => Math.max(peak, turn.unitCount),
    0,
  );
  return {
    game: game.name,
    bot: runs[0].bot,
    player,
    units: game.units,
    setupLimitMs: setup.timeLimitMs,
    limitMs: firstTurn.timeLimitMs,
    runs: runs.map((run: ProfileRun): RunSummary => summarise(run, firstTurn.timeLimitMs, peakUnits)),
    trace: trace ?? null,
  };
}
