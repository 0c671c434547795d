import { escapeMarkup, printable } from "../../core/text.js";
import type { LadderResult } from "./play-ladder.js";
import type { LadderRow } from "./standings.js";
import { type Cell, ladderTable, resultAgainst, shareOf } from "./table.js";

const STYLE = `
:root { color-scheme: light dark; font: 15px/1.4 system-ui, sans-serif; }
body { max-width: 80rem; margin: 2rem auto; padding: 0 1rem; }
h2 { margin: 2rem 0 0; }
p { margin: 0.25rem 0 0.75rem; opacity: 0.75; }
section { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 0.35rem 0.7rem; border-bottom: 1px solid #8884; text-align: right; white-space: nowrap; }
tr > :nth-child(2) { min-width: 9rem; max-width: 24rem; text-align: left; white-space: normal; overflow-wrap: anywhere; }
.retired { opacity: 0.6; }
.range { width: 11rem; height: 0.6rem; }
.range div { height: 100%; border-radius: 0.3rem; background: #2f7ed8; position: relative; }
.range div::after { content: ""; position: absolute; inset: -0.2rem calc(50% - 1px); background: currentColor; }
.matrix tr > :nth-child(n + 3) { text-align: center; }
small { display: block; opacity: 0.75; }
pre { margin: 0; text-align: left; white-space: pre-wrap; overflow-wrap: anywhere; }`;

/** One page with no script, which needs nothing beside it. */
export function ladderHtml(gameTitle: string, { games, bots }: LadderResult): string {
  const title = text(`${gameTitle} ladder`);
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${STYLE}</style>
<h1>${title}</h1>
<p>${bots.length} bots, ${games} games.</p>
<h2>Ratings</h2>
<p>A rating is the best estimate of a bot's strength, in Elo above the ladder's mean. Each bar is its 95% interval.</p>
<section><table>${ratingRows(bots)}</table></section>
<h2>Head to head</h2>
<p>The row's score against the column, with its wins, draws and losses.</p>
<section><table class="matrix">${matrixRows(bots)}</table></section>
${ejections(bots)}
</html>
`;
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

function cells(tag: "th" | "td", values: readonly Cell[]): string {
  return values.map((value: Cell): string => `<${tag}>${text(String(value))}</${tag}>`).join("");
}

function text(value: string): string {
  return escapeMarkup(printable(value));
}
