import type { Command } from "commander";
import type { GameRegistry } from "../../core/game.js";
import type { Size } from "../../core/match.js";
import type { Backend } from "../../core/tools.js";
import { printJson } from "../../io/terminal.js";
import { type BotSource, resolveBot } from "../../loader/bot-source.js";
import { playGame } from "../../match/play-game.js";
import type { PlayerResult } from "../../match/run-match.js";
import type { ModuleSeatOptions } from "../../match/seats/module-seat.js";
import { LogFile } from "../../runtime/log-file.js";
import { Sketchbook } from "../../viewer/sketchbook.js";
import { type FileFlags, planFiles, saveFiles } from "../play-files.js";
import * as options from "../shared/options.js";
import { describePlayers, type PlayReport, printPlayReport } from "./report.js";

interface PlayFlags extends FileFlags {
  readonly seed?: number;
  readonly size?: Size;
  readonly backend: Backend;
  readonly timeLimits: boolean;
  readonly json?: boolean;
}

export function define(command: Command, registry: GameRegistry): void {
  command
    .addArgument(options.gameArgument(registry))
    .argument("<bot...>", "a bundled bot's name, a .ts or .js module, or a command line; one for each seat")
    .addOption(options.seedOption("map seed (default: random)"))
    .addOption(options.sizeOption())
    .addOption(options.mapOption())
    .option("--replay <file>", "save the replay, in the official format, and the turn times beside it")
    .option("--view [file]", "write the game as a web page (default: <replay>.html)")
    .option("--annotate", "keep what module bots draw, for the viewer")
    .addOption(options.backendOption())
    .option("--logs <folder>", "where a bot that logs gets its seat-<n>.log (default: this one)")
    .option("--no-time-limits", "let the bots think for as long as they like")
    .addOption(options.forceOption())
    .addOption(options.jsonOption())
    .action(async (game: string, bots: string[], flags: PlayFlags): Promise<void> => {
      const report = await play(registry, game, bots, flags);
      if (flags.json) printJson(report);
      else printPlayReport(report);
    });
}

async function play(
  registry: GameRegistry,
  gameName: string,
  bots: readonly string[],
  flags: PlayFlags,
): Promise<PlayReport> {
  const { seed = options.randomSeed(), size, map, backend, timeLimits } = flags;
  const game = await options.loadGame(registry, gameName);
  const sources = await Promise.all(
    bots.map((bot: string): Promise<BotSource> => resolveBot(game.name, bot)),
  );
  const files = await planFiles(flags, sources, `${game.name}-${seed}`, registry);
  const record = files.replay !== null || files.page !== null;
  const sketchbook = flags.annotate ? new Sketchbook(bots.length) : null;
  const logs = files.logs.map((path: string): LogFile => new LogFile(path));

  let turns = 0;
  const played = await playGame(game, sources, {
    seed,
    size,
    map,
    timeLimits,
    record,
    seatOptions: (seat: number): ModuleSeatOptions => ({
      backend,
      log: logs[seat].write,
      draw: sketchbook?.penFor(seat),
      warmUp: true,
    }),
    onTurn: (turn: number): void => {
      turns = turn;
      sketchbook?.endTurn(turn);
    },
  });
  if (record) await saveFiles(files, played, sketchbook, registry);
  const players = played.players.map(
    (player: PlayerResult, seat: number): PlayerResult => ({
      ...player,
      warnings: [...player.warnings, ...(sketchbook?.warnings(seat) ?? [])],
    }),
  );
  return {
    game: game.name,
    seed,
    backend,
    turns,
    units: game.units,
    replay: files.replay?.path ?? null,
    page: files.page?.path ?? null,
    players: describePlayers(players, logs),
  };
}
