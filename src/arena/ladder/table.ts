import { stringify } from "csv-stringify/sync";
import { printable } from "../../core/text.js";
import type { HeadToHead, LadderRow } from "./standings.js";

export type Cell = string | number;

export const LADDER_COLUMNS: readonly string[] = [
  "rank",
  "bot",
  "rating",
  "mu",
  "sigma",
  "games",
  "mean rank",
  "ejections",
  "mean ms",
  "max ms",
];

/** One cell for each of `LADDER_COLUMNS`; `decimal` says how a fraction is written. */
export function ladderCells(
  row: LadderRow,
  index: number,
  decimal: (value: number) => Cell = twoPlaces,
): Cell[] {
  return [
    index + 1,
    printable(row.name),
    ...[row.rating, row.mu, row.sigma].map(decimal),
    row.games,
    row.meanRank === null ? "" : decimal(row.meanRank),
    row.ejections.games,
    ...[row.meanTurnMs, row.maxTurnMs].map(decimal),
  ];
}

export function resultAgainst(row: LadderRow, rival: LadderRow): HeadToHead | undefined {
  return row.headToHead.find(({ opponent }: HeadToHead): boolean => opponent === rival.name);
}

export function shareOf({ wins, draws, losses }: HeadToHead): number {
  return (wins + draws / 2) / (wins + draws + losses);
}

/** The table, and then each bot's score against each other. A name is never read as a formula. */
export function ladderCsv(rows: readonly LadderRow[]): string {
  const decimal = (value: number): number => Number(value.toFixed(4));
  const header = [...LADDER_COLUMNS, ...rows.map(({ name }: LadderRow): string => `vs ${printable(name)}`)];
  const records = rows.map((row: LadderRow, index: number): Cell[] => [
    ...ladderCells(row, index, decimal),
    ...rows.map((rival: LadderRow): Cell => {
      const result = resultAgainst(row, rival);
      return result === undefined ? "" : decimal(shareOf(result));
    }),
  ]);
  // Quoting all text keeps a name in one cell where a spreadsheet splits on semicolons too.
  return stringify([header, ...records], { escape_formulas: true, quoted_string: true });
}

function twoPlaces(value: number): string {
  return value.toFixed(2);
}
