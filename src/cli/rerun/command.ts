import { url as debuggerUrl } from "node:inspector";
import type { Command } from "commander";
import type { GameRegistry } from "../../core/game.js";
import type { Backend } from "../../core/tools.js";
import { guardAgainstStrayOutput, printJson } from "../../io/terminal.js";
import { resolveBot } from "../../loader/bot-source.js";
import { FIXTURE } from "../../outputs/kinds.js";
import { type ForceOption, Outputs } from "../../outputs/outputs.js";
import { readReplayFile } from "../../replay/replay-file.js";
import { writeFixture } from "../../rerun/fixture-file.js";
import { rerun } from "../../rerun/rerun.js";
import { transcribe } from "../../rerun/transcript.js";
import * as options from "../shared/options.js";
import { printRerunReport, type RerunReport } from "./report.js";

interface RerunFlags extends ForceOption {
  readonly player: number;
  readonly turn?: number;
  readonly save?: string;
  readonly backend: Backend;
  readonly timeLimits: boolean;
  readonly json?: boolean;
}

export function define(command: Command, registry: GameRegistry): void {
  command
    .argument("<replay>", "a replay of any game, compressed or not")
    .argument("<bot>", "a bundled bot's name, a .ts or .js module, or a command line")
    .addOption(options.playerOption())
    .option("--turn <number>", "stop after this turn and show its orders", options.wholeNumber(1, 2 ** 31))
    .option("--save <file>", "save the last turn as a fixture for a test; a .gz name compresses it")
    .addOption(options.backendOption())
    .option("--no-time-limits", "let the bot think for as long as it likes (implied under a debugger)")
    .addOption(options.forceOption())
    .addOption(options.jsonOption())
    .action(async (path: string, bot: string, flags: RerunFlags): Promise<void> => {
      const { player, turn, save, backend, force } = flags;
      const { game, replay } = await readReplayFile(path, registry);
      const recorded = transcribe(replay, player, turn);
      const source = await resolveBot(game.name, bot);
      if (save !== undefined) {
        const outputs = new Outputs({ force, bots: [source], inputs: [path] });
        writeFixture(await outputs.claim(save, FIXTURE), game.name, player, recorded);
      }
      guardAgainstStrayOutput();
      const result = await rerun(game, source, recorded, {
        backend,
        timeLimits: flags.timeLimits && debuggerUrl() === undefined,
        beforeTurn: (coming: number): void => {
          if (coming === turn) pauseBeforeChosenTurn();
        },
      });
      const report: RerunReport = { game: game.name, player, fixture: save ?? null, ...result };
      if (flags.json) printJson(report);
      else printRerunReport(game, report, turn);
      if (result.failure !== null) process.exitCode = 1;
    });
}

function pauseBeforeChosenTurn(): void {
  // The bot is about to see the turn that you asked for. Set breakpoints in its source, then resume.
  // biome-ignore lint/suspicious/noDebugger: the pause is the feature, and it does nothing without a debugger.
  debugger;
}
