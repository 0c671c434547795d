// The report's tables as text, for the terminal and the page alike.

import type { Cause } from "./course.js";
import type { Example, LossReport, Shown } from "./loss-report.js";
import type { ScoreRow } from "./tables.js";

export interface ReportTable {
  readonly header: readonly string[];
  readonly rows: readonly {
    readonly cells: readonly (string | number)[];
    readonly example: Example | null;
  }[];
}

export const MEANING_OF: Readonly<Record<Cause, string>> = {
  ejection: "it crashed, timed out or broke the protocol",
  "own collisions": "its own units had destroyed each other before it fell behind",
  "early rush": "it lost half of its units in the first 60 turns, and never caught up",
  outfought: "it had a clear lead in units after the opening, or was not behind at the end",
  outgrown: "it fell behind in units without ever having led clearly",
};

export function tablesOf({ bySize, bySeat, byLength, causes, charts }: LossReport): ReportTable[] {
  const scores = (heading: string, rows: readonly Shown<ScoreRow>[]): ReportTable => ({
    header: [heading, "games", "score", "95% interval"],
    rows: rows.map(({ label, games, score, interval, example }) => ({
      cells: [label, games, percent(score), interval.map(percent).join(" to ")],
      example,
    })),
  });
  const causeRows = causes.map(({ cause, losses, share, interval, turn, example }) => ({
    cells: [cause, losses, percent(share), interval.map(percent).join(" to "), turn],
    example,
  }));
  const partingRows = charts.flatMap(({ title, parting, example }) => {
    if (parting === null) return [];
    return [
      {
        cells: [title, parting.turn, `${parting.interval[0]} to ${parting.interval[1] ?? "never"}`],
        example,
      },
    ];
  });
  return [
    { header: ["cause of loss", "losses", "share", "95% interval", "from turn"], rows: causeRows },
    { header: ["chart", "losses part from wins at turn", "95% interval"], rows: partingRows },
    scores("map size", bySize),
    scores("seat", bySeat),
    scores("game length", byLength),
  ].filter(({ rows }: ReportTable): boolean => rows.length > 0);
}

function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}
