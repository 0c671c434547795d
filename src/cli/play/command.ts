import { resolve } from "node:path";
import type { Command } from "commander";
import { playGame } from "../../arena/play/play-game.js";
import type { PlayerReport, PlayOptions, PlayReport } from "../../arena/play/play-types.js";
import { namesReferee } from "../../arena/referee/referee-file.js";
import { printable } from "../../core/text.js";
import { print, printJson, printTable } from "../../io/terminal.js";
import { stopSignal } from "../shared/attendance.js";
import type { Flags } from "../shared/options.js";
import { addGameOptions, contestArgument, forceOption, jsonOption } from "../shared/options.js";

export function define(command: Command): void {
  addGameOptions(command, "map seed (default: random)")
    .addArgument(contestArgument())
    .argument("<bot...>", "a bundled bot's name, a .ts or .js module, or a command line; one for each seat")
    .option("--replay <file>", "save the replay, in the official format, and the turn times beside it")
    .option("--view [file]", "write the game as a web page (default: <replay>.html)")
    .option("--annotate", "keep what module bots draw, for the viewer")
    .option("--logs <folder>", "where a bot that logs gets its seat-<n>.log (default: this one)")
    .addOption(forceOption())
    .addOption(jsonOption())
    .action(async (game: string, bots: string[], { json, ...flags }: Flags<PlayOptions>): Promise<void> => {
      // A referee may have a temporary folder to remove.
      const signal = namesReferee(game) ? stopSignal() : undefined;
      const report = await playGame({ ...flags, game, bots, signal }).catch((error: unknown): null => {
        if (!signal?.aborted) throw error;
        process.exitCode = signal.reason;
        return null;
      });
      if (report === null) return;
      if (json) return printJson(report);
      const ranked = report.players.toSorted((one, other): number => one.rank - other.rank);
      (namesReferee(game) ? printVerdict : printStandings)(report, ranked);
      printNotes(report);
    });
}

function printVerdict({ game, seed }: PlayReport, ranked: readonly PlayerReport[]): void {
  print(`${printable(game)}, seed ${seed}\n`);
  const end = ranked[0].score === null ? -1 : undefined;
  printTable(
    ["rank", "player", "bot", "score"].slice(0, end),
    ranked.map(({ rank, id, name, score }: PlayerReport) => [rank, id, name, score ?? ""].slice(0, end)),
  );
}

function printStandings(report: PlayReport, ranked: readonly PlayerReport[]): void {
  print(`${report.game}, seed ${report.seed}, ${report.turns} turns, ${report.backend} backend\n`);
  printTable(
    [
      "rank",
      "player",
      "bot",
      "median ms",
      "p99 ms",
      "max ms",
      ranked[0].score === undefined ? `peak ${report.units}` : "score",
    ],
    ranked.map(({ rank, id, name, latency, score, peakUnits }: PlayerReport): (string | number)[] => [
      rank,
      id,
      name,
      latency.medianMs.toFixed(2),
      latency.p99Ms.toFixed(2),
      latency.maxMs.toFixed(2),
      score ?? peakUnits,
    ]),
  );
}

function printNotes(report: PlayReport): void {
  const notes = report.players.flatMap(notesOn);
  if (report.replay !== null) notes.push(`Replay: ${printable(report.replay)}`);
  if (report.page !== null) notes.push(`Watch it in a browser: ${printable(resolve(report.page))}`);
  if (notes.length > 0) print(`\n${notes.join("\n")}`);
}

function notesOn(player: PlayerReport): string[] {
  const who = `Player ${player.id} (${printable(player.name)})`;
  const notes = player.warnings.map((warning: string): string => `${who} ${warning}`);
  if (player.ejected !== null) notes.push(`${who} was ejected: ${printable(player.ejected)}`);
  if (player.stderrTail) notes.push(player.stderrTail.trimEnd().replace(/^/gm, "  | "));
  if (player.log !== null) notes.push(`${who} logged to ${printable(player.log)}`);
  return notes;
}
