import uPlot from "uplot";
import { byId } from "../../viewer/page/dom.js";
import type { ProfilePage } from "../make-page.js";

const AXIS: uPlot.Axis = { stroke: "#8d99b5", grid: { stroke: "#222c45", width: 1 }, ticks: { show: false } };
const BARS: uPlot.Series = {
  paths: uPlot.paths.bars?.({ size: [0.85, 24] }),
  points: { show: false },
  width: 0,
};

let plot: uPlot | null = null;

/** Replaces the chart. `chosen`, like what `choose` is given, holds indexes of `turnsMs`. */
export function drawTurns(
  { limitMs, budgetMs }: ProfilePage,
  turnsMs: readonly number[],
  chosen: readonly number[],
  choose: (turns: number[]) => void,
): void {
  const holder = byId("turns");
  const isChosen = new Set(chosen);
  const worstMs = turnsMs.reduce((worst: number, ms: number): number => Math.max(worst, ms), 0);
  // A limit far above every turn would flatten them all.
  const lines = [
    { label: "budget", ms: budgetMs ?? Number.POSITIVE_INFINITY, stroke: "#ffb454" },
    { label: "limit", ms: limitMs, stroke: "#ff6b6b" },
  ].filter(({ ms }): boolean => ms < 3 * worstMs);
  const value = (_plot: uPlot, ms: number | null): string => (ms === null ? "–" : `${ms.toFixed(2)} ms`);
  const indexAt = (chart: uPlot, left: number): number =>
    Math.max(0, Math.min(turnsMs.length - 1, Math.round(chart.posToVal(left, "x")) - 1));
  const chooseRange = (chart: uPlot, from: number, to: number): void => {
    const [first, last] = [indexAt(chart, from), indexAt(chart, to)];
    // Later, because choosing replaces the chart that is still handling the event.
    setTimeout((): void => choose([...turnsMs.keys()].slice(first, last + 1)));
  };
  const options: uPlot.Options = {
    width: holder.clientWidth,
    height: 170,
    scales: {
      x: { time: false, range: [0.5, turnsMs.length + 0.5] },
      y: { range: (_plot, _min, max): uPlot.Range.MinMax => [0, max * 1.05 || 1] },
    },
    axes: [
      { ...AXIS, size: 28, incrs: [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000] },
      {
        ...AXIS,
        size: 64,
        values: (_plot, ticks): string[] => ticks.map((ms: number): string => `${ms} ms`),
      },
    ],
    cursor: { y: false, points: { show: false }, drag: { setScale: false, dist: 3 } },
    series: [
      { label: "turn", value: (_plot, turn): string => String(turn ?? "–") },
      { ...BARS, label: "time", fill: "#46557c", value },
      { ...BARS, label: "shown below", fill: "#38b6ff", value },
      ...lines.map(({ label, stroke }) => ({ label, stroke, dash: [6, 4], points: { show: false }, value })),
    ],
    hooks: {
      setSelect: [
        (chart): void => chooseRange(chart, chart.select.left, chart.select.left + chart.select.width),
      ],
    },
  };
  const data: uPlot.AlignedData = [
    turnsMs.map((_ms, index): number => index + 1),
    [...turnsMs],
    turnsMs.map((ms, index): number | null => (isChosen.has(index) ? ms : null)),
    ...lines.map(({ ms }): number[] => turnsMs.map((): number => ms)),
  ];
  plot?.destroy();
  const chart = new uPlot(options, data, holder);
  chart.over.addEventListener("click", ({ offsetX }: MouseEvent): void => {
    if (chart.select.width === 0) chooseRange(chart, offsetX, offsetX);
  });
  plot = chart;
}
