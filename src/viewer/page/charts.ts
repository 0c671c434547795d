import uPlot from "uplot";
import type { Series } from "../../core/film.js";
import { PLAYER_COLORS } from "../../drawing/palette.js";
import { clamp } from "../../drawing/shapes.js";
import type { Notes, SeatNotes } from "../notes.js";
import { byId, element, formatValue, nameTag, swatch } from "./dom.js";
import type { Theatre } from "./theatre.js";

const TIP_GAP_PIXELS = 12;

const COMPACT: Intl.NumberFormat = new Intl.NumberFormat("en", {
  notation: "compact",
  maximumSignificantDigits: 3,
});

const AXIS: uPlot.Axis = {
  stroke: "#7c88a3",
  font: "10px Inter, system-ui, sans-serif",
  ticks: { show: false },
  grid: { stroke: "#1b2336", width: 1 },
  gap: 4,
};

export function turnTimesOf(notes: Notes | null): Series[] {
  if (notes === null) return [];
  const values = notes.seats.map(({ turnMs }: SeatNotes): number[] => turnMs);
  return [{ title: "Turn time (ms)", label: "ms", values }];
}

export function mountCharts(theatre: Theatre, series: readonly Series[]): void {
  for (const each of series) mountChart(theatre, each);
  if (theatre.data.notes !== null) return;
  const remark = "This replay has no turn times. halyard play saves them beside the replays that it writes.";
  byId("charts").append(
    element("section", "", element("h2", "", "Turn time"), element("p", "remark", remark)),
  );
}

function mountChart(theatre: Theatre, { title, values }: Series): void {
  const { turnCount } = theatre.data;
  const box = element("div", "plot");
  byId("charts").append(element("section", "chart", element("h2", "", title), box));
  const turns = Array.from({ length: turnCount + 1 }, (_: unknown, frame: number): number => frame + 1);
  const lines = values.map((line: readonly (number | null)[]): (number | null)[] =>
    turns.map((turn: number): number | null => line[turn - 1] ?? null),
  );
  const plot = new uPlot(optionsFor(theatre), [turns, ...lines], box);
  new ResizeObserver((): void => plot.setSize({ width: box.clientWidth, height: box.clientHeight })).observe(
    box,
  );

  const playhead = plot.over.appendChild(element("i", "playhead"));
  let { spotlight } = theatre;
  theatre.onTurn((): void => {
    playhead.style.left = `${(100 * theatre.playback.frame) / Math.max(turnCount, 1)}%`;
    if (spotlight !== theatre.spotlight) plot.redraw(false);
    spotlight = theatre.spotlight;
  });
  const scrub = (event: PointerEvent): void => {
    if (event.buttons !== 1) return;
    theatre.act((): void => theatre.playback.seek(plot.posToVal(event.offsetX, "x") - 1));
  };
  plot.over.addEventListener("pointerdown", scrub);
  plot.over.addEventListener("pointermove", scrub);

  const marker = plot.over.appendChild(element("i", "playhead is-hover"));
  const hover = (event: PointerEvent): void => {
    const frame = clamp(Math.round(plot.posToVal(event.offsetX, "x")) - 1, 0, turnCount);
    marker.style.left = `${(100 * frame) / Math.max(turnCount, 1)}%`;
    showValues(theatre, values, frame, event);
  };
  plot.over.addEventListener("pointerdown", hover);
  plot.over.addEventListener("pointermove", hover);
  plot.over.addEventListener("pointerleave", (): void => {
    byId("values").hidden = true;
  });
}

/** Above the pointer, where a finger does not cover it. */
function showValues(
  { data }: Theatre,
  values: Series["values"],
  frame: number,
  { clientX, clientY }: PointerEvent,
): void {
  const tip = byId("values");
  const rows = data.players.map(
    ({ name }: { name: string }, seat: number): HTMLElement =>
      element(
        "p",
        "",
        swatch(PLAYER_COLORS[seat]),
        nameTag(name),
        element("b", "", formatValue(values[seat][frame])),
      ),
  );
  tip.replaceChildren(
    element("h2", "", frame < data.turnCount ? `Turn ${frame + 1}` : "Final position"),
    ...rows,
  );
  tip.hidden = false;
  tip.style.left = `${Math.max(clientX - tip.offsetWidth - TIP_GAP_PIXELS, 0)}px`;
  tip.style.top = `${Math.max(clientY - tip.offsetHeight - TIP_GAP_PIXELS, 0)}px`;
}

function optionsFor(theatre: Theatre): uPlot.Options {
  const { players, turnCount } = theatre.data;
  const lineOf = (seat: number): uPlot.Series => ({
    stroke: (): string => theatre.colorOf(seat),
    width: 1.5,
    points: { show: false },
  });
  const fromZero = (_: uPlot, low: number, high: number): uPlot.Range.MinMax => [Math.min(low, 0), high || 1];
  const compact = (_: uPlot, ticks: number[]): string[] => ticks.map(COMPACT.format);
  return {
    width: 300,
    height: 80,
    padding: [8, 12, 0, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: { x: { time: false, range: [1, Math.max(turnCount, 1) + 1] }, y: { range: fromZero } },
    axes: [
      { ...AXIS, size: 18, grid: { show: false } },
      { ...AXIS, size: 34, space: 24, values: compact },
    ],
    series: [{}, ...[...players.keys()].map(lineOf)],
  };
}
