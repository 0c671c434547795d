import { type Command, Option } from "commander";
import type { GameRegistry } from "../../core/game.js";
import { BACKENDS, type Backend } from "../../core/tools.js";
import { printJson } from "../../io/terminal.js";
import { resolveBot } from "../../loader/bot-source.js";
import { TRACE } from "../../outputs/kinds.js";
import { type ForceOption, Outputs } from "../../outputs/outputs.js";
import { type ProfileRun, profile } from "../../profile/profile.js";
import { type RunSummary, summarise } from "../../profile/summary.js";
import { makeTrace } from "../../profile/trace.js";
import { readReplayFile } from "../../replay/replay-file.js";
import { type RecordedTurn, transcribe } from "../../rerun/transcript.js";
import * as options from "../shared/options.js";
import { type ProfileReport, printProfileReport } from "./report.js";

interface ProfileFlags extends ForceOption {
  readonly player: number;
  readonly backend?: Backend;
  readonly trace?: string;
  readonly json?: boolean;
}

const SIDE_BY_SIDE: readonly Backend[] = ["wasm", "ts"];

export function define(command: Command, registry: GameRegistry): void {
  command
    .argument("<replay>", "a replay of any game, compressed or not")
    .argument("<bot>", "a bundled bot's name, a .ts or .js module, or a command line")
    .addOption(options.playerOption())
    .addOption(
      new Option("--backend <name>", "only this backend (default: wasm beside ts)").choices(BACKENDS),
    )
    .option("--trace <file>", "write a trace for Chrome DevTools or speedscope")
    .addOption(options.forceOption())
    .addOption(options.jsonOption())
    .action(async (path: string, bot: string, flags: ProfileFlags): Promise<void> => {
      const report = await profileReplay(registry, path, bot, flags);
      if (flags.json) printJson(report);
      else printProfileReport(report);
      if (report.runs.some((run: RunSummary): boolean => run.failure !== null)) process.exitCode = 1;
    });
}

async function profileReplay(
  registry: GameRegistry,
  path: string,
  bot: string,
  { player, backend, trace, force }: ProfileFlags,
): Promise<ProfileReport> {
  const { game, replay } = await readReplayFile(path, registry);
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
