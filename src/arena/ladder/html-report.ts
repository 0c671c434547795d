import { cells, reportPage, text } from "../report-page.js";
import type { LadderResult } from "./play-ladder.js";
import type { LadderRow } from "./standings.js";
import { ladderTable, resultAgainst, shareOf } from "./table.js";

const STYLE = `
tr > :nth-child(2) { min-width: 9rem; max-width: 24rem; text-align: left; white-space: normal; overflow-wrap: anywhere; }
.retired { opacity: 0.6; }
.range { width: 11rem; height: 0.6rem; }
.range div { height: 100%; border-radius: 0.3rem; background: #2f7ed8; position: relative; }
.range div::after { content: ""; position: absolute; inset: -0.2rem calc(50% - 1px); background: currentColor; }
.matrix tr > :nth-child(n + 3) { text-align: center; }
small { display: block; opacity: 0.75; }
pre { margin: 0; text-align: left; white-space: pre-wrap; overflow-wrap: anywhere; }`;

export function ladderHtml(gameTitle: string, { games, bots }: LadderResult): string {
  return reportPage(
    `${gameTitle} ladder`,
    STYLE,
    `<p>${bots.length} bots, ${games} games.</p>
<h2>Ratings</h2>
<p>A rating is the best estimate of a bot's strength, in Elo above the ladder's mean. Each bar is its 95% interval.</p>
<section><table>${ratingRows(bots)}</table></section>
<h2>Head to head</h2>
<p>The row's score against the column, with its wins, draws and losses.</p>
<section><table class="matrix">${matrixRows(bots)}</table></section>
${ejections(bots)}`,
  );
}

function ratingRows(bots: readonly LadderRow[]): string {
  const ends = bots.flatMap(({ ratingInterval }: LadderRow): readonly number[] => ratingInterval);
  const [lowest, highest] = [Math.min(...ends), Math.max(...ends)];
  const percent = (length: number): string => `${((100 * length) / (highest - lowest)).toFixed(1)}%`;
  const [header, ...lines] = ladderTable(bots);
  const rows = bots.map(({ ratingInterval: [low, high], retired }: LadderRow, index: number): string => {
    const bar = `<div style="margin-left: ${percent(low - lowest)}; width: ${percent(high - low)}"></div>`;
    const range = `<td><div class="range">${bar}</div></td>`;
    return `<tr${retired ? ' class="retired"' : ""}>${cells("td", lines[index])}${range}</tr>`;
  });
  return [`<tr>${cells("th", [...header, ""])}</tr>`, ...rows].join("\n");
}

function matrixRows(bots: readonly LadderRow[]): string {
  const heads = bots.map(
    ({ name }: LadderRow, index: number): string => `<th title="${text(name)}">${index + 1}</th>`,
  );
  const rows = bots.map((bot: LadderRow, index: number): string => {
    const results = bots.map((rival: LadderRow): string => matrixCell(bot, rival));
    return `<tr>${cells("td", [index + 1, bot.name])}${results.join("")}</tr>`;
  });
  return [`<tr>${cells("th", ["rank", "bot"])}${heads.join("")}</tr>`, ...rows].join("\n");
}

function matrixCell(bot: LadderRow, rival: LadderRow): string {
  const result = resultAgainst(bot, rival);
  if (result === undefined) return "<td></td>";
  const share = shareOf(result);
  // Blue and orange stay apart for colour-blind readers.
  const shade = `rgb(${share > 0.5 ? "47 126 216" : "230 120 30"} / ${Math.abs(share - 0.5).toFixed(2)})`;
  const record = `<small>+${result.wins} =${result.draws} −${result.losses}</small>`;
  return `<td style="background: ${shade}" title="against ${text(rival.name)}">${Math.round(100 * share)}%${record}</td>`;
}

function ejections(bots: readonly LadderRow[]): string {
  const rows = bots.flatMap(({ name, ejections: { games, first } }: LadderRow): string[] => {
    if (first === null) return [];
    const reason = first.text.split("\n").map(text).join("\n");
    return [`<tr>${cells("td", [games, name, first.seed])}<td><pre>${reason}</pre></td></tr>`];
  });
  if (rows.length === 0) return "";
  const head = `<tr>${cells("th", ["games", "bot", "first seed"])}<th></th></tr>`;
  return `<h2>Ejections</h2>\n<section><table>${head}${rows.join("\n")}</table></section>`;
}
