import type { BotSummary, ComparisonSummary, OpponentSummary } from "../../arena/compare/comparison.js";
import type { Incidents } from "../../arena/conduct.js";
import type { MemorySample } from "../../arena/meter.js";
import type { SprtState } from "../../arena/statistics/sprt.js";
import type { RunReport } from "../../arena/with-run.js";
import { printable } from "../../core/text.js";
import { print, printTable } from "../../io/terminal.js";

export function printComparison(summary: ComparisonSummary): void {
  const { games, seeds, wins, draws, losses, score, scoreInterval, elo, eloInterval, sprt, bots } = summary;
  const [name, rival] = bots.map((bot: BotSummary): string => printable(bot.name));
  const { against } = summary;
  const [relation, unit] = against.length > 0 ? ["beside", `${games / 2} pairs of`] : ["against", games];
  print(`${name} ${relation} ${rival}: +${wins} =${draws} -${losses} in ${unit} games on ${seeds} seeds`);
  if (games === 0) return;
  print(`Score  ${percent(score)} (95% interval ${scoreInterval.map(percent).join(" to ")})`);
  print(`Elo    ${signed(elo)} (95% interval ${eloInterval.map(signed).join(" to ")})`);
  if (sprt !== null) print(`SPRT   ${describeSprt(sprt)}`);
  if (against.length > 0) {
    print("");
    printTable(
      ["opponent", "games each", name, rival, "95% interval of the lead"],
      against.map((row: OpponentSummary): (string | number)[] => [
        row.name,
        row.games,
        ...row.scores.map(percent),
        row.leadInterval.map(percent).join(" to "),
      ]),
    );
  }
  print("");
  // An outside referee reports no times.
  const end = bots.some((bot: BotSummary): boolean => bot.maxTurnMs > 0) ? undefined : -2;
  printTable(
    ["bot", "mean rank", "ejections", "mean turn ms", "max turn ms"].slice(0, end),
    bots.map((bot: BotSummary): (string | number)[] =>
      [
        bot.name,
        bot.meanRank?.toFixed(2) ?? "",
        bot.ejections.games,
        bot.meanTurnMs.toFixed(2),
        bot.maxTurnMs.toFixed(2),
      ].slice(0, end),
    ),
  );
  printIncidents(bots);
}

export function printIncidents(bots: readonly BotSummary[]): void {
  const describe = (subject: string, { games, first }: Incidents): void => {
    if (first === null) return;
    print(`\n${printable(subject)} in ${games} game(s), first on seed ${first.seed} in seat ${first.seat}:`);
    print(first.text.replace(/^/gm, "  | "));
  };
  for (const { name, ejections, warnings } of bots) {
    describe(`${name} was ejected`, ejections);
    describe(`${name} had a warning`, warnings);
  }
}

export function printRun({ results, seed, run }: RunReport): void {
  const { played, resumed, refereeFailures, seconds, gamesPerHour, memory } = run;
  print("");
  if (played > 0) {
    const peak = Math.max(...memory.map((sample: MemorySample): number => sample.residentMiB));
    print(`Played ${played} games in ${seconds.toFixed(1)} s (${gamesPerHour} an hour, ${peak} MiB).`);
  }
  if (refereeFailures > 0)
    print(`The referee failed ${refereeFailures} time(s). Those games were not scored.`);
  if (resumed > 0) print(`Took ${resumed} games from an earlier run.`);
  print(`Results: ${printable(results)} (seed ${seed})`);
}

function describeSprt({ llr, lowerBound, upperBound, elo0, elo1, accepted }: SprtState): string {
  const verdicts = {
    H1: `H1 accepted: the gain is more like ${elo1} Elo than ${elo0}`,
    H0: `H0 accepted: the gain is more like ${elo0} Elo than ${elo1}`,
  };
  const verdict = accepted === null ? `undecided between ${elo0} and ${elo1} Elo` : verdicts[accepted];
  return `${verdict} (LLR ${llr.toFixed(2)}, bounds ${lowerBound.toFixed(2)} and ${upperBound.toFixed(2)})`;
}

export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

function signed(elo: number): string {
  return new Intl.NumberFormat("en", { signDisplay: "exceptZero", maximumFractionDigits: 0 }).format(elo);
}
