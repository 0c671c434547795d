import { stringify } from "csv-stringify/sync";
import { printable } from "../../core/text.js";
import type { HeadToHead, LadderRow } from "./standings.js";

export type Cell = string | number;

const CONDUCT_COLUMNS: readonly string[] = ["games", "mean rank", "ejections", "mean ms", "max ms"];
const SIGNED: Intl.NumberFormat = new Intl.NumberFormat("en", {
  signDisplay: "exceptZero",
  maximumFractionDigits: 0,
  useGrouping: false,
});

/** For people to read: the header, and then a line for each bot. */
export function ladderTable(rows: readonly LadderRow[]): [string[], ...Cell[][]] {
  const hasStatus = rows.some((row) => statusOf(row) !== "");
  // An outside referee reports no times.
  const end = rows.some((row) => row.maxTurnMs > 0) ? undefined : -2;
  const lines = rows.map((row: LadderRow, index: number): Cell[] => [
    index + 1,
    printable(row.name),
    SIGNED.format(row.rating),
    row.ratingInterval.map(SIGNED.format).join(" to "),
    ...conductCells(row, (value) => value.toFixed(2)).slice(0, end),
    ...(hasStatus ? [statusOf(row)] : []),
  ]);
  return [
    [
      "rank",
      "bot",
      "rating",
      "95% interval",
      ...CONDUCT_COLUMNS.slice(0, end),
      ...(hasStatus ? ["status"] : []),
    ],
    ...lines,
  ];
}

export function resultAgainst(row: LadderRow, rival: LadderRow): HeadToHead | undefined {
  return row.headToHead.find(({ opponent }: HeadToHead): boolean => opponent === rival.name);
}

export function shareOf({ wins, draws, losses }: HeadToHead): number {
  return (wins + draws / 2) / (wins + draws + losses);
}

/** The table, each bot's score against each other, and its interval. A name is never read as a formula. */
export function ladderCsv(rows: readonly LadderRow[]): string {
  const decimal = (value: number): number => Number(value.toFixed(4));
  const rivals = rows.map(({ name }: LadderRow): string => `vs ${printable(name)}`);
  const header = [
    "rank",
    "bot",
    "rating",
    "mu",
    "sigma",
    ...CONDUCT_COLUMNS,
    ...rivals,
    "low",
    "high",
    "status",
  ];
  const records = rows.map((row: LadderRow, index: number): Cell[] => [
    index + 1,
    printable(row.name),
    ...[row.rating, row.mu, row.sigma].map(decimal),
    ...conductCells(row, decimal),
    ...rows.map((rival: LadderRow): Cell => {
      const result = resultAgainst(row, rival);
      return result === undefined ? "" : decimal(shareOf(result));
    }),
    ...row.ratingInterval.map(decimal),
    statusOf(row),
  ]);
  // Quoting all text keeps a name in one cell where a spreadsheet splits on semicolons too.
  return stringify([header, ...records], { escape_formulas: true, quoted_string: true });
}

function conductCells(row: LadderRow, decimal: (value: number) => Cell): Cell[] {
  const { games, meanRank, ejections, meanTurnMs, maxTurnMs } = row;
  return [
    games,
    meanRank === null ? "" : decimal(meanRank),
    ejections.games,
    decimal(meanTurnMs),
    decimal(maxTurnMs),
  ];
}

function statusOf({ retired, neverStarted }: LadderRow): string {
  if (retired) return "retired";
  return neverStarted ? "never started" : "";
}
