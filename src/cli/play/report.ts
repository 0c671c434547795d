import { resolve } from "node:path";
import { type Latency, summariseLatency } from "../../core/latency.js";
import type { Standing } from "../../core/match.js";
import { printable } from "../../core/text.js";
import type { Backend } from "../../core/tools.js";
import { print, printTable } from "../../io/terminal.js";
import type { PlayerResult } from "../../match/run-match.js";
import type { LogFile } from "../../runtime/log-file.js";

export interface PlayerReport extends Standing {
  readonly latency: Latency;
  readonly peakUnits: number;
  /** Only for an ejected bot. */
  readonly stderrTail: string | null;
  readonly warnings: readonly string[];
  readonly log: string | null;
}

/** The JSON of `play`. */
export interface PlayReport {
  readonly game: string;
  readonly seed: number;
  readonly backend: Backend;
  readonly turns: number;
  readonly units: string;
  readonly replay: string | null;
  readonly page: string | null;
  readonly players: readonly PlayerReport[];
}

export function describePlayers(players: readonly PlayerResult[], logs: readonly LogFile[]): PlayerReport[] {
  return players.map(
    (player: PlayerResult, seat: number): PlayerReport => ({
      id: player.id,
      name: player.name,
      rank: player.rank,
      ejected: player.ejected,
      latency: summariseLatency(player.turnMs),
      peakUnits: player.peakUnits,
      stderrTail: player.ejected === null ? null : player.stderrTail,
      warnings: player.warnings,
      log: logs[seat].wasWritten ? logs[seat].path : null,
    }),
  );
}

export function printPlayReport(report: PlayReport): void {
  print(`${report.game}, seed ${report.seed}, ${report.turns} turns, ${report.backend} backend\n`);
  const ranked = report.players.toSorted(
    (one: PlayerReport, other: PlayerReport): number => one.rank - other.rank,
  );
  printTable(
    ["rank", "player", "bot", "median ms", "p99 ms", "max ms", `peak ${report.units}`],
    ranked.map(({ rank, id, name, latency, peakUnits }: PlayerReport): (string | number)[] => [
      rank,
      id,
      name,
      latency.medianMs.toFixed(2),
      latency.p99Ms.toFixed(2),
      latency.maxMs.toFixed(2),
      peakUnits,
    ]),
  );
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
