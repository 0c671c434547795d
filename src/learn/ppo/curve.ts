import { BLUE, CHART, drawLineChart, type Line } from "../../drawing/line-chart.js";
import type { PlayedGame } from "./actor.js";
import type { TrainingScores } from "./trainer.js";

/** An update's games against one opponent, with one number of seats. */
export interface Standing {
  readonly opponent: string;
  readonly players: number;
  readonly games: number;
  /** The games that were not cut off. */
  readonly ended: number;
  /** In those, the share of rivals beaten, with a tie as half. Null if there are none. */
  readonly score: number | null;
  /** The seat's, in a game. */
  readonly reward: number;
}

export interface UpdateReport extends TrainingScores {
  /** From 1. */
  readonly update: number;
  /** The turns of all its games. */
  readonly steps: number;
  /** Those trained on. */
  readonly rows: number;
  readonly against: readonly Standing[];
}

type Measure = (report: UpdateReport) => number | null | undefined;

const COLUMNS = 3;
const MAX_POINTS = 20;
/** Of a game between equals. */
const EVEN = { score: 0.5, reward: 0 } as const;

function labelOf({ opponent, players }: Pick<Standing, "opponent" | "players">): string {
  return `${opponent}, ${players} seats`;
}

export function standingsOf(played: readonly PlayedGame[]): Standing[] {
  return [...new Set(played.map(labelOf))].sort().map((label): Standing => {
    const games = played.filter((game) => labelOf(game) === label);
    const scores = games.flatMap(({ outcome }) => (outcome === null ? [] : [(outcome + 1) / 2]));
    const [{ opponent, players }] = games;
    const score = scores.length > 0 ? meanOf(scores) : null;
    const reward = meanOf(games.map((game) => game.reward));
    return { opponent, players, games: games.length, ended: scores.length, score, reward };
  });
}

function meanOf(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** An SVG with a panel for each opponent, and for each measure of the training. */
export function plotCurve(curve: readonly UpdateReport[]): string {
  const labels = [...new Set(curve.flatMap(({ against }) => against.map(labelOf)))].sort();
  const panel = (title: string, measure: Measure, level?: number): string => {
    const line = smoothed(curve, measure);
    if (line.points.length === 0) return "";
    const points = level === undefined ? [] : [0, curve.length].map((x) => ({ x, y: level }));
    const rule: Line[] = points.length > 0 ? [{ color: "#888", style: "dashed", points }] : [];
    return drawLineChart({ title, steps: "update", lines: [...rule, line] });
  };
  const panels = [
    ...(["score", "reward"] as const).flatMap((name) =>
      labels.map((label) => {
        const measure: Measure = ({ against }) => against.find((one) => labelOf(one) === label)?.[name];
        return panel(`${name}: ${label}`, measure, EVEN[name]);
      }),
    ),
    panel("entropy", ({ entropy }) => entropy),
    panel("KL of an update", ({ kl }) => kl),
    panel("KL from the anchor", ({ anchorKl }) => anchorKl),
    panel("explained variance", ({ explainedVariance }) => explainedVariance),
  ].filter((drawn) => drawn !== "");
  const height = Math.ceil(panels.length / COLUMNS) * CHART.height;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${COLUMNS * CHART.width}" height="${height}" font-family="sans-serif" font-size="11">`,
    "<title>Training curves</title>",
    '<rect width="100%" height="100%" fill="white"/>',
    ...panels.map((drawn, index) => {
      const [x, y] = [(index % COLUMNS) * CHART.width, Math.floor(index / COLUMNS) * CHART.height];
      return `<g transform="translate(${x} ${y})">${drawn}</g>`;
    }),
    "</svg>\n",
  ].join("\n");
}

/** Each point is the mean of a run of updates, since one has too few games to show a trend. */
function smoothed(curve: readonly UpdateReport[], measure: Measure): Line {
  const run = Math.ceil(curve.length / MAX_POINTS);
  const points: Line["points"][0][] = [];
  for (let first = 0; first < curve.length; first += run) {
    const reports = curve.slice(first, first + run);
    const values = reports.flatMap((report) => measure(report) ?? []);
    if (values.length > 0) points.push({ x: first + reports.length, y: meanOf(values) });
  }
  return { color: BLUE, points, style: "with dots" };
}
