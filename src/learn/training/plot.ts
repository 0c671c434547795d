import type { EpochReport } from "./checkpoint.js";
import type { Scores } from "./objective.js";

const PANEL = { width: 320, height: 260, left: 54, right: 304, top: 54, bottom: 216 } as const;
const MEASURES: readonly (keyof Scores)[] = ["loss", "accuracy", "entropy"];

interface Curve {
  readonly side: "training" | "heldOut";
  readonly label: string;
  readonly color: string;
}

/** From Okabe and Ito's palette for colour-blind readers. */
const CURVES: readonly Curve[] = [
  { side: "training", label: "training games", color: "#0072b2" },
  { side: "heldOut", label: "held-out games", color: "#d55e00" },
];

/** An SVG of the loss, accuracy and entropy after each epoch. */
export function plotHistory(history: readonly EpochReport[]): string {
  const curves = CURVES.filter(({ side }: Curve): boolean => Boolean(history[0]?.[side]));
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${MEASURES.length * PANEL.width}" height="${PANEL.height}" font-family="sans-serif" font-size="11">`,
    "<title>Training curves</title>",
    '<rect width="100%" height="100%" fill="white"/>',
    ...curves.map(({ label, color }: Curve, index: number): string =>
      text(PANEL.left + index * 120, 18, `● ${label}`, `fill="${color}"`),
    ),
    ...MEASURES.map(
      (measure: keyof Scores, index: number): string =>
        `<g transform="translate(${index * PANEL.width})">${drawPanel(history, measure, curves)}</g>`,
    ),
    "</svg>\n",
  ].join("\n");
}

function drawPanel(history: readonly EpochReport[], measure: keyof Scores, curves: readonly Curve[]): string {
  if (history.length === 0) return "";
  const series = curves.map(({ side }: Curve): number[] =>
    history.map((report: EpochReport): number => Number(report[side]?.[measure])),
  );
  const levels = ticksAround(Math.min(...series.flat()), Math.max(...series.flat()), 0.0001);
  const [lowest, highest] = [levels[0], levels[levels.length - 1]];
  const toX = (epoch: number): number => between(PANEL.left, PANEL.right, epoch / history.length);
  const toY = (value: number): number =>
    between(PANEL.bottom, PANEL.top, (value - lowest) / (highest - lowest));

  const parts = [
    text(PANEL.left, 42, measure, 'font-size="12" font-weight="bold"'),
    text((PANEL.left + PANEL.right) / 2, PANEL.bottom + 34, "epoch", 'text-anchor="middle"'),
  ];
  for (const level of levels) {
    parts.push(`<path d="M${PANEL.left} ${toY(level)}H${PANEL.right}" stroke="#e2e2e2"/>`);
    parts.push(text(PANEL.left - 6, toY(level) + 4, String(level), 'text-anchor="end"'));
  }
  for (const epoch of ticksAround(0, history.length, 1)) {
    if (epoch <= history.length)
      parts.push(text(toX(epoch), PANEL.bottom + 18, String(epoch), 'text-anchor="middle"'));
  }
  for (const [index, { color }] of curves.entries()) {
    const points = series[index].map(
      (value: number, past: number): string => `${toX(past + 1)} ${toY(value)}`,
    );
    parts.push(`<path d="M${points.join("L")}" fill="none" stroke="${color}" stroke-width="1.5"/>`);
    parts.push(
      `<path d="M${points.join("h0M")}h0" stroke="${color}" stroke-width="5" stroke-linecap="round"/>`,
    );
  }
  return parts.join("");
}

/** A few round numbers, at least two, from `low` or below to `high` or above. */
function ticksAround(low: number, high: number, minStep: number): number[] {
  const rough = Math.max((high - low) / 5, minStep);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor: number): boolean => factor * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  const length = Math.max(Math.ceil(high / step) - first + 1, 2);
  return Array.from({ length }, (_: unknown, index: number): number =>
    Number(((first + index) * step).toPrecision(12)),
  );
}

function between(from: number, to: number, share: number): number {
  return Math.round((from + (to - from) * share) * 10) / 10;
}

function text(x: number, y: number, content: string, attributes: string): string {
  return `<text x="${x}" y="${y}" ${attributes}>${content}</text>`;
}
