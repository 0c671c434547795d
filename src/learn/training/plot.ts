import type { Line } from "../../drawing/line-chart.js";
import { BLUE, CHART, drawLineChart, svgText, VERMILION } from "../../drawing/line-chart.js";
import type { EpochReport } from "./checkpoint.js";
import type { Scores } from "./objective.js";

const MEASURES: readonly (keyof Scores)[] = ["loss", "accuracy", "entropy"];

interface Curve {
  readonly side: "training" | "heldOut";
  readonly label: string;
  readonly color: string;
}

const CURVES: readonly Curve[] = [
  { side: "training", label: "training games", color: BLUE },
  { side: "heldOut", label: "held-out games", color: VERMILION },
];

/** An SVG of the loss, accuracy and entropy after each epoch. */
export function plotHistory(history: readonly EpochReport[]): string {
  const curves = CURVES.filter(({ side }: Curve): boolean => Boolean(history[0]?.[side]));
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${MEASURES.length * CHART.width}" height="${CHART.height}" font-family="sans-serif" font-size="11">`,
    "<title>Training curves</title>",
    '<rect width="100%" height="100%" fill="white"/>',
    ...curves.map(({ label, color }: Curve, index: number): string =>
      svgText(CHART.left + index * 120, 18, `● ${label}`, `fill="${color}"`),
    ),
    ...MEASURES.map(
      (measure: keyof Scores, index: number): string =>
        `<g transform="translate(${index * CHART.width})">${drawPanel(history, measure, curves)}</g>`,
    ),
    "</svg>\n",
  ].join("\n");
}

function drawPanel(history: readonly EpochReport[], measure: keyof Scores, curves: readonly Curve[]): string {
  const lines = curves.map(({ side, color }: Curve): Line => {
    const points = history.map((report, past) => ({ x: past + 1, y: Number(report[side]?.[measure]) }));
    return { color, points, style: "with dots" };
  });
  return drawLineChart({ title: measure, steps: "epoch", lines });
}
