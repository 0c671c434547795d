import { InputError } from "../src/core/errors.js";
import { escapeMarkup } from "../src/core/text.js";
import type { Measurement } from "./measure.js";

const PANEL = { width: 300, height: 230, left: 58, right: 24, top: 50, bottom: 36 } as const;
const PANELS_PER_ROW = 3;
/** From Okabe and Ito's palette for colour-blind readers. */
const COLORS: Readonly<Record<string, string>> = { wasm: "#0072b2", ts: "#e69f00" };
const PEER_COLOR = "#777777";

type Scale = (value: number) => number;

/** An SVG with one log-log panel for each case that ran at several sizes. */
export function drawChart(measurements: readonly Measurement[]): string {
  const series = new Map<string, Measurement[]>();
  for (const row of measurements) {
    const title = `${row.game}: ${row.name}`;
    if (row.size !== null) series.set(title, [...(series.get(title) ?? []), row]);
  }
  if (series.size === 0) throw new InputError("--chart: none of these cases runs at several sizes");
  const panels = [...series].map(([title, rows]: [string, Measurement[]], index: number): string => {
    const x = (index % PANELS_PER_ROW) * PANEL.width;
    const y = Math.floor(index / PANELS_PER_ROW) * PANEL.height;
    return `<g transform="translate(${x} ${y})">${drawPanel(title, rows)}</g>`;
  });
  const width = Math.min(panels.length, PANELS_PER_ROW) * PANEL.width;
  const height = Math.ceil(panels.length / PANELS_PER_ROW) * PANEL.height;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="sans-serif" font-size="11">`,
    "<title>Time against size, both on logarithmic scales; lower is faster</title>",
    '<rect width="100%" height="100%" fill="white"/>',
    ...panels,
    "</svg>\n",
  ].join("\n");
}

function drawPanel(title: string, rows: readonly Measurement[]): string {
  const sizes = rows.map((row: Measurement): number => Number(row.size));
  const times = rows.flatMap((row: Measurement): number[] => Object.values(row.microseconds));
  const lowest = Math.floor(Math.log10(Math.min(...times)));
  const highest = Math.ceil(Math.log10(Math.max(...times)));
  const floorY = PANEL.height - PANEL.bottom;
  const toX = logScale(Math.min(...sizes), Math.max(...sizes), PANEL.left, PANEL.width - PANEL.right);
  const toY = logScale(10 ** lowest, 10 ** highest, floorY, PANEL.top);

  const parts = [text(PANEL.left, 20, title, 'font-size="12" font-weight="bold"')];
  for (let power = lowest; power <= highest; power++) {
    const y = toY(10 ** power);
    const label = power < 3 ? `${10 ** power} µs` : `${10 ** (power - 3)} ms`;
    parts.push(`<path d="M${PANEL.left} ${y}H${PANEL.width - PANEL.right}" stroke="#e2e2e2"/>`);
    parts.push(text(PANEL.left - 6, y + 4, label, 'text-anchor="end"'));
  }
  for (const size of sizes)
    parts.push(text(toX(size), floorY + 16, size.toLocaleString("en"), 'text-anchor="middle"'));
  Object.keys(rows[0].microseconds).forEach((variant: string, index: number): void => {
    const color = COLORS[variant] ?? PEER_COLOR;
    const points = rows.map(
      (row: Measurement): string => `${toX(Number(row.size))},${toY(row.microseconds[variant])}`,
    );
    parts.push(`<polyline points="${points.join(" ")}" fill="none" stroke="${color}" stroke-width="2"/>`);
    parts.push(text(PANEL.left + index * 56, 37, `― ${variant}`, `fill="${color}" font-weight="bold"`));
  });
  return parts.join("");
}

function logScale(low: number, high: number, from: number, to: number): Scale {
  const span = Math.log(high / low) || 1;
  return (value: number): number => Math.round(from + (Math.log(value / low) / span) * (to - from));
}

function text(x: number, y: number, content: string, attributes: string): string {
  return `<text x="${x}" y="${y}" ${attributes}>${escapeMarkup(content)}</text>`;
}
