import type { Game } from "../../core/game.js";
import { printable } from "../../core/text.js";
import { print, printTable } from "../../io/terminal.js";
import type { Rerun, RerunTurn } from "../../rerun/rerun.js";
import { type OrderPair, sideBySide } from "../../rerun/rerun.js";
import type { RerunReport } from "../../rerun/rerun-replay.js";

/** Shows the chosen turn; without one, the first that differs, or else the last. */
export function printRerunReport(game: Game, report: RerunReport, chosenTurn?: number): void {
  const { fixture } = report;
  const bot = printable(report.bot);
  const played = report.turns.slice(1);
  const differing = played.filter(({ same }: RerunTurn): boolean => !same);
  const matched = `the recorded orders on ${played.length - differing.length} of ${played.length} turns`;
  print(`${bot}, as player ${report.player} of ${game.title}, gave ${matched}.`);
  if (differing.length > 0)
    print(`They differ on turn${differing.length > 1 ? "s" : ""} ${listRanges(differing)}.`);

  const shown =
    chosenTurn === undefined
      ? (differing[0] ?? played.at(-1))
      : played.find(({ turn }: RerunTurn): boolean => turn === chosenTurn);
  if (shown !== undefined) printTurn(game, shown);

  const notes = failureNotes(report.bot, report);
  if (fixture !== null) notes.push(`Fixture: ${printable(fixture)}`);
  if (notes.length > 0) print(`\n${notes.join("\n")}`);
}

export function failureNotes(
  name: string,
  { warnings, failure }: Pick<Rerun, "warnings" | "failure">,
): string[] {
  const bot = printable(name);
  const notes = warnings.map((warning: string): string => `${bot} ${warning}`);
  if (failure !== null) notes.push(`${bot} failed on turn ${failure.turn}: ${printable(failure.reason)}`);
  if (failure?.stderrTail) notes.push(quoted(failure.stderrTail));
  return notes;
}

function printTurn(game: Game, shown: RerunTurn): void {
  print(`\nTurn ${shown.turn}, ${shown.milliseconds.toFixed(2)} ms`);
  const rows = sideBySide(game, shown).map(([now, recorded]: OrderPair): string[] => [
    now || "(none)",
    recorded || "(none)",
    now === recorded ? "" : "differs",
  ]);
  if (rows.length > 0) printTable(["now", "recorded", ""], rows);
  else print("No orders on either side.");
  if (shown.log !== "") print(`\nLog of this turn:\n${quoted(shown.log)}`);
}

function quoted(log: string): string {
  return log.trimEnd().replace(/^/gm, "  | ");
}

/** "3, 7-12, 40". */
function listRanges(turns: readonly RerunTurn[]): string {
  const ranges: [number, number][] = [];
  for (const { turn } of turns) {
    const latest = ranges.at(-1);
    if (latest?.[1] === turn - 1) latest[1] = turn;
    else ranges.push([turn, turn]);
  }
  return ranges
    .map(([first, last]: [number, number]): string => (first === last ? `${first}` : `${first}-${last}`))
    .join(", ");
}
