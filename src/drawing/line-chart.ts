import type { Point } from "../core/annotations.js";
import { escapeMarkup } from "../core/text.js";

export const CHART = { width: 320, height: 260, left: 54, right: 304, top: 54, bottom: 216 } as const;

/** From Okabe and Ito's palette for colour-blind readers. */
export const BLUE = "#0072b2";
export const VERMILION = "#d55e00";

export interface Line {
  readonly color: string;
  /** `margin` shades that far above and below the line. */
  readonly points: readonly (Point & { readonly margin?: number })[];
  readonly style?: "dashed" | "with dots";
}

export interface LineChart {
  readonly title: string;
  /** The horizontal axis counts these from 0. */
  readonly steps: string;
  readonly lines: readonly Line[];
  /** A step to rule. */
  readonly mark?: number;
}

/** SVG elements that fill `CHART`. */
export function drawLineChart({ title, steps, lines, mark }: LineChart): string {
  const points = lines.flatMap((line: Line): Line["points"] => line.points);
  if (points.length === 0) return "";
  const heights = points.flatMap(({ y, margin = 0 }): number[] => [y - margin, y + margin]);
  const isSigned = points.some(({ y }: Point): boolean => y < 0);
  const levels = ticksAround(
    Math.max(Math.min(...heights), isSigned ? -Infinity : 0),
    Math.max(...heights),
    0.0001,
  );
  const [lowest, highest] = [levels[0], levels[levels.length - 1]];
  const last = Math.max(1, ...points.map(({ x }: Point): number => x));
  const toX = (step: number): number => between(CHART.left, CHART.right, step / last);
  const toY = (value: number): number =>
    between(CHART.bottom, CHART.top, Math.max(0, value - lowest) / (highest - lowest));
  const placed = (line: Line, side: number): string[] =>
    line.points.map(({ x, y, margin = 0 }): string => `${toX(x)} ${toY(y + side * margin)}`);

  const parts = [
    svgText(CHART.left, 42, title, 'font-size="12" font-weight="bold"'),
    svgText((CHART.left + CHART.right) / 2, CHART.bottom + 34, steps, 'text-anchor="middle"'),
  ];
  for (const level of levels) {
    parts.push(`<path d="M${CHART.left} ${toY(level)}H${CHART.right}" stroke="#8884"/>`);
    parts.push(svgText(CHART.left - 6, toY(level) + 4, String(level), 'text-anchor="end"'));
  }
  for (const step of ticksAround(0, last, 1).filter((tick: number): boolean => tick <= last)) {
    parts.push(svgText(toX(step), CHART.bottom + 18, String(step), 'text-anchor="middle"'));
  }
  if (mark !== undefined && mark <= last) {
    parts.push(`<path d="M${toX(mark)} ${CHART.top}V${CHART.bottom}" stroke="#888" stroke-dasharray="2 2"/>`);
  }
  for (const line of lines) {
    const { color, style } = line;
    if (line.points.some(({ margin }): boolean => Boolean(margin))) {
      const outline = [...placed(line, 1), ...placed(line, -1).reverse()];
      parts.push(`<path d="M${outline.join("L")}Z" fill="${color}" opacity="0.2"/>`);
    }
    const dashes = style === "dashed" ? ' stroke-dasharray="4 3"' : "";
    parts.push(
      `<path d="M${placed(line, 0).join("L")}" fill="none" stroke="${color}" stroke-width="1.5"${dashes}/>`,
    );
    if (style !== "with dots") continue;
    parts.push(
      `<path d="M${placed(line, 0).join("h0M")}h0" stroke="${color}" stroke-width="5" stroke-linecap="round"/>`,
    );
  }
  return parts.join("");
}

export function svgText(x: number, y: number, content: string, attributes: string): string {
  return `<text x="${x}" y="${y}" ${attributes}>${escapeMarkup(content)}</text>`;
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
