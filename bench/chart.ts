import { InputError } from "../src/core/errors.js";
import { escapeMarkup } from "../src/core/text.js";
import type { JourneyMeasurement } from "./journeys.js";
import type { Measurement } from "./measure.js";

const PANEL = { width: 290, height: 196, left: 66, right: 26, top: 48, bottom: 28 } as const;
const MARGIN = { side: 12, top: 62, bottom: 10 } as const;
const PANELS_PER_ROW = 3;
const LEGEND_ENTRY_WIDTH = 92;
const CHARACTER_WIDTH = 6;
/** A longer title would run into the next panel. */
const MAX_TITLE_LENGTH = 36;
const SQUEEZED: string = `textLength="${PANEL.width - MARGIN.side}" lengthAdjust="spacingAndGlyphs"`;
/** From Okabe and Ito's palette for colour-blind readers. */
const COLORS: Readonly<Record<string, string>> = { wasm: "var(--blue)", ts: "#e69f00" };
const NAVIGATOR_COLORS: readonly string[] = [COLORS.wasm, COLORS.ts, "#009e73", "#cc79a7", "#d55e00"];
const PEER_COLOR = "#8c959f";
/** The chart has its own background, so it is legible on a page whose theme is not the reader's. */
const STYLE = `svg{--paper:#fff;--ink:#1f2328;--faint:#59636e;--rule:#e1e5ea;--blue:#0072b2}
@media(prefers-color-scheme:dark){svg{--paper:#151b23;--ink:#f0f6fc;--faint:#a3abb5;--rule:#30363d;--blue:#56b4e9}}
text{font:11px system-ui,sans-serif;fill:var(--faint)}.title{font-size:13px;font-weight:600;fill:var(--ink)}
.card{fill:var(--paper)}.card,.rule{stroke:var(--rule)}polyline{fill:none;stroke:currentColor;stroke-width:2}
circle{fill:currentColor}`;

type Key = readonly [label: string, color: string];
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
  const variants = new Set(shown.flatMap((row: Measurement): string[] => Object.keys(row.microseconds)));
  return drawCard(
    "Time against size, both on logarithmic scales; lower is faster",
    `${games.join(", ")}: time against fleet size`,
    [...variants].map((variant: string): Key => [variant, colorOf(variant)]),
    [...series].map(([title, rows]: [string, Measurement[]]): string => drawPanel(title, rows)),
  );
}

/** An SVG with one panel for each journey, and in it a line for each navigator. */
export function drawJourneys(rows: readonly JourneyMeasurement[]): string {
  const series = new Map<string, JourneyMeasurement[]>();
  for (const row of rows) {
    const title = `${row.name}, ${row.size.toLocaleString("en")}`;
    series.set(title, [...(series.get(title) ?? []), row]);
  }
  const [first] = series.values();
  return drawCard(
    "Arrivals by turn; higher is better",
    `${rows[0].game}: the share that has arrived, by turn`,
    first.map(({ navigator }: JourneyMeasurement, index: number): Key => [navigator, navigatorColor(index)]),
    [...series].map(([title, flights]) => drawArrivals(title, flights)),
  );
}

function drawCard(
  description: string,
  heading: string,
  legend: readonly Key[],
  panels: readonly string[],
): string {
  const placed = panels.map((panel: string, index: number): string => {
    const x = MARGIN.side + (index % PANELS_PER_ROW) * PANEL.width;
    const y = MARGIN.top + Math.floor(index / PANELS_PER_ROW) * PANEL.height;
    return `<g transform="translate(${x} ${y})">${panel}</g>`;
  });
  let legendEnd = 2 * MARGIN.side + 3;
  const keys = legend.map(([label, color]: Key): string => {
    const x = legendEnd;
    const shown = label.length > MAX_TITLE_LENGTH ? `${label.slice(0, MAX_TITLE_LENGTH - 1)}…` : label;
    legendEnd += Math.max(LEGEND_ENTRY_WIDTH, 40 + CHARACTER_WIDTH * shown.length);
    return (
      drawLine(color, [
        [x, 44],
        [x + 18, 44],
      ]) + text(x + 26, 48, shown)
    );
  });
  const width = Math.max(2 * MARGIN.side + Math.min(panels.length, PANELS_PER_ROW) * PANEL.width, legendEnd);
  const height = MARGIN.top + MARGIN.bottom + Math.ceil(panels.length / PANELS_PER_ROW) * PANEL.height;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">`,
    `<title>${description}</title>`,
    `<style>${STYLE}</style>`,
    `<rect class="card" x="0.5" y="0.5" width="${width - 1}" height="${height - 1}" rx="8"/>`,
    text(2 * MARGIN.side, 26, heading, 'class="title"'),
    keys.join(""),
    ...placed,
    "</svg>\n",
  ].join("\n");
}

function drawArrivals(title: string, flights: readonly JourneyMeasurement[]): string {
  // A navigator that is stuck until the limit would squeeze the others into a corner.
  const lastGain = ({ arrivedByTurn, arrived }: JourneyMeasurement): number => arrivedByTurn.indexOf(arrived);
  const lastTurn = 2 * Math.ceil(Math.max(1, ...flights.map(lastGain)) / 2);
  const floorY = PANEL.height - PANEL.bottom;
  const toX: Scale = (turn) =>
    Math.round(PANEL.left + (turn / lastTurn) * (PANEL.width - PANEL.right - PANEL.left));
  const toY: Scale = (share) => Math.round(floorY - share * (floorY - PANEL.top));
  const lost = flights.map(({ collisions }) => collisions.toLocaleString("en")).join(" · ");
  const parts = [
    text(MARGIN.side, 18, title, 'class="title"'),
    text(MARGIN.side, 33, `lost in collisions: ${lost}`),
  ];
  for (const share of [0, 0.5, 1]) parts.push(drawRule(toY(share), `${100 * share}%`));
  for (const turn of [0, lastTurn / 2, lastTurn])
    parts.push(text(toX(turn), floorY + 16, String(turn), 'text-anchor="middle"'));
  const lines = flights.map(({ arrivedByTurn, size }: JourneyMeasurement, index: number): string => {
    const spots = arrivedByTurn
      .slice(0, lastTurn + 1)
      .map((count, turn): Spot => [toX(turn), toY(count / size)]);
    return drawLine(navigatorColor(index), spots, spots.slice(-1));
  });
  return [...parts, ...lines.reverse()].join("");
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
  for (let power = lowest; power <= highest; power++)
    parts.push(drawRule(toY(10 ** power), timeLabel(power)));
  for (const size of sizes)
    parts.push(text(toX(size), floorY + 16, size.toLocaleString("en"), 'text-anchor="middle"'));
  for (const variant of Object.keys(rows[0].microseconds)) {
    const spots = rows.map(
      (row: Measurement): Spot => [toX(Number(row.size)), toY(row.microseconds[variant])],
    );
    parts.push(drawLine(colorOf(variant), spots));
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

function drawRule(y: number, label: string): string {
  const rule = `<path class="rule" d="M${PANEL.left} ${y}H${PANEL.width - PANEL.right}"/>`;
  return rule + text(PANEL.left - 8, y + 4, label, 'text-anchor="end"');
}

function drawLine(color: string, spots: readonly Spot[], marked: readonly Spot[] = spots): string {
  const dots = marked.map(([x, y]: Spot): string => `<circle cx="${x}" cy="${y}" r="2.5"/>`);
  return `<g style="color:${color}"><polyline points="${spots.join(" ")}"/>${dots.join("")}</g>`;
}

function colorOf(variant: string): string {
  return COLORS[variant] ?? PEER_COLOR;
}

function navigatorColor(index: number): string {
  return NAVIGATOR_COLORS[index] ?? PEER_COLOR;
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
