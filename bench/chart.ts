import { InputError } from "../src/core/errors.js";
import { escapeMarkup } from "../src/core/text.js";
import type { Measurement } from "./measure.js";

const PANEL = { width: 290, height: 196, left: 66, right: 26, top: 48, bottom: 28 } as const;
const MARGIN = { side: 12, top: 62, bottom: 10 } as const;
const PANELS_PER_ROW = 3;
const LEGEND_ENTRY_WIDTH = 92;
/** A longer title would run into the next panel. */
const MAX_TITLE_LENGTH = 36;
const SQUEEZED: string = `textLength="${PANEL.width - MARGIN.side}" lengthAdjust="spacingAndGlyphs"`;
/** From Okabe and Ito's palette for colour-blind readers. */
const COLORS: Readonly<Record<string, string>> = { wasm: "var(--blue)", ts: "#e69f00" };
const PEER_COLOR = "#8c959f";
/** The chart has its own background, so it is legible on a page whose theme is not the reader's. */
const STYLE = `svg{--paper:#fff;--ink:#1f2328;--faint:#59636e;--rule:#e1e5ea;--blue:#0072b2}
@media(prefers-color-scheme:dark){svg{--paper:#151b23;--ink:#f0f6fc;--faint:#a3abb5;--rule:#30363d;--blue:#56b4e9}}
text{font:11px system-ui,sans-serif;fill:var(--faint)}.title{font-size:13px;font-weight:600;fill:var(--ink)}
.card{fill:var(--paper)}.card,.rule{stroke:var(--rule)}polyline{fill:none;stroke:currentColor;stroke-width:2}
circle{fill:currentColor}`;

type Scale = (value: number) => number;
type Spot = readonly [x: number, y: number];

/** An SVG with one log-log panel for each case that ran at several sizes. */
export function drawChart(measurements: readonly Measurement[]): string {
  const sized = measurements.filter((row: Measurement): boolean => row.size !== null);
  if (sized.length === 0) throw new InputError("--chart: none of these cases runs at several sizes");

  const headlines = sized.filter((row: Measurement): boolean => !row.isDetail);
  const shown = headlines.length > 0 ? headlines : sized;
  const games = [...new Set(shown.map((row: Measurement): string => row.game))];
  const series = new Map<string, Measurement[]>();
  for (const row of shown) {
    const title = games.length > 1 ? `${row.game}: ${row.name}` : row.name;
    series.set(title, [...(series.get(title) ?? []), row]);
  }
  const panels = [...series].map(([title, rows]: [string, Measurement[]], index: number): string => {
    const x = MARGIN.side + (index % PANELS_PER_ROW) * PANEL.width;
    const y = MARGIN.top + Math.floor(index / PANELS_PER_ROW) * PANEL.height;
    return `<g transform="translate(${x} ${y})">${drawPanel(title, rows)}</g>`;
  });
  const width = 2 * MARGIN.side + Math.min(panels.length, PANELS_PER_ROW) * PANEL.width;
  const height = MARGIN.top + MARGIN.bottom + Math.ceil(panels.length / PANELS_PER_ROW) * PANEL.height;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">`,
    "<title>Time against size, both on logarithmic scales; lower is faster</title>",
    `<style>${STYLE}</style>`,
    `<rect class="card" x="0.5" y="0.5" width="${width - 1}" height="${height - 1}" rx="8"/>`,
    text(2 * MARGIN.side, 26, `${games.join(", ")}: time against fleet size`, 'class="title"'),
    drawLegend(shown),
    ...panels,
    "</svg>\n",
  ].join("\n");
}

function drawLegend(rows: readonly Measurement[]): string {
  const variants = new Set(rows.flatMap((row: Measurement): string[] => Object.keys(row.microseconds)));
  const entries = [...variants].map((variant: string, index: number): string => {
    const x = 2 * MARGIN.side + 3 + index * LEGEND_ENTRY_WIDTH;
    const ends = [x, x + 18].map((end: number): Spot => [end, 44]);
    return drawLine(variant, ends) + text(x + 26, 48, variant);
  });
  return entries.join("");
}

function drawPanel(title: string, rows: readonly Measurement[]): string {
  const sizes = rows.map((row: Measurement): number => Number(row.size));
  const times = rows.flatMap((row: Measurement): number[] => Object.values(row.microseconds));
  const lowest = Math.floor(Math.log10(Math.min(...times)));
  const highest = Math.ceil(Math.log10(Math.max(...times)));
  const floorY = PANEL.height - PANEL.bottom;
  const toX = logScale(Math.min(...sizes), Math.max(...sizes), PANEL.left, PANEL.width - PANEL.right);
  const toY = logScale(10 ** lowest, 10 ** highest, floorY, PANEL.top);

  const parts = [
    text(MARGIN.side, 18, title, `class="title" ${title.length > MAX_TITLE_LENGTH ? SQUEEZED : ""}`),
    text(MARGIN.side, 33, describeLead(rows[sizes.indexOf(Math.max(...sizes))])),
  ];
  for (let power = lowest; power <= highest; power++) {
    const y = toY(10 ** power);
    parts.push(`<path class="rule" d="M${PANEL.left} ${y}H${PANEL.width - PANEL.right}"/>`);
    parts.push(text(PANEL.left - 8, y + 4, timeLabel(power), 'text-anchor="end"'));
  }
  for (const size of sizes)
    parts.push(text(toX(size), floorY + 16, size.toLocaleString("en"), 'text-anchor="middle"'));
  for (const variant of Object.keys(rows[0].microseconds)) {
    const spots = rows.map(
      (row: Measurement): Spot => [toX(Number(row.size)), toY(row.microseconds[variant])],
    );
    parts.push(drawLine(variant, spots));
  }
  return parts.join("");
}

/** Logarithmic scales make a factor of two look small, so it is said in words. */
function describeLead({ size, microseconds: { wasm, ...others } }: Measurement): string {
  const leads = Object.entries(others).map(
    ([variant, time]: [string, number]): string => `${(time / wasm).toFixed(1)}× ${variant}`,
  );
  if (wasm === undefined || leads.length === 0) return "";
  return `wasm speed at ${size?.toLocaleString("en")}: ${leads.join(", ")}`;
}

function drawLine(variant: string, spots: readonly Spot[]): string {
  const dots = spots.map(([x, y]: Spot): string => `<circle cx="${x}" cy="${y}" r="2.5"/>`);
  return `<g style="color:${COLORS[variant] ?? PEER_COLOR}"><polyline points="${spots.join(" ")}"/>${dots.join("")}</g>`;
}

function timeLabel(power: number): string {
  if (power < 3) return `${10 ** power} µs`;
  return power < 6 ? `${10 ** (power - 3)} ms` : `${10 ** (power - 6)} s`;
}

function logScale(low: number, high: number, from: number, to: number): Scale {
  const span = Math.log(high / low) || 1;
  return (value: number): number => Math.round(from + (Math.log(value / low) / span) * (to - from));
}

function text(x: number, y: number, content: string, attributes: string = ""): string {
  return `<text x="${x}" y="${y}" ${attributes}>${escapeMarkup(content)}</text>`;
}
