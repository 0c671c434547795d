import { dirname, relative, sep } from "node:path";
import type { Line } from "../../drawing/line-chart.js";
import { BLUE, CHART, drawLineChart, VERMILION } from "../../drawing/line-chart.js";
import type { ComparisonSummary } from "../compare/comparison.js";
import { cells, reportPage, text } from "../report-page.js";
import type { ChartSummary, MeanCourse } from "./charts.js";
import { LEAST_GAMES_TO_PART } from "./charts.js";
import type { ReportTable } from "./describe.js";
import { MEANING_OF, tablesOf } from "./describe.js";
import type { Example, LossReport } from "./loss-report.js";

const STYLE = `
td:first-child, th:first-child { text-align: left; }
section { margin: 1rem 0; }
svg { max-width: 100%; fill: currentColor; font-size: 11px; }
dt { float: left; margin-right: 0.5em; font-weight: bold; }
dl { opacity: 0.75; }`;

/** `path` is where the page will stand, since it links to the viewer's pages. */
export function lossPage(path: string, summary: ComparisonSummary, report: LossReport): string {
  const { bots, against, wins, draws, losses } = summary;
  const tables = tablesOf(report).map(({ header, rows }: ReportTable): string => {
    const lines = rows.map(
      (row) => `<tr>${cells("td", row.cells)}<td>${linkTo(row.example, path)}</td></tr>`,
    );
    return `<section><table><tr>${cells("th", [...header, "a lost game"])}</tr>\n${lines.join("\n")}</table></section>`;
  });
  const meanings = report.causes.map(({ cause }) => `<dt>${cause}</dt><dd>${MEANING_OF[cause]}</dd>`);
  const parting = report.charts.some((chart: ChartSummary): boolean => chart.parting !== null)
    ? "The dotted turn is where they part: from there on, a win stands better than a loss in three pairs of four."
    : `They do not part on any chart, or there are fewer than ${LEAST_GAMES_TO_PART} of either.`;
  const part = report.games < summary.games ? `; this report covers ${report.games} of the first bot's` : "";
  return reportPage(
    `${bots[0].name} against ${(against.length > 0 ? against : [bots[1]]).map(({ name }) => name).join(", ")}`,
    STYLE,
    `<p>+${wins} =${draws} −${losses} in ${summary.games} games${part}.</p>
<h2>How the games went</h2>
<p>The first bot's mean in <b style="color: ${BLUE}">wins</b> and in <b style="color: ${VERMILION}">losses</b>, with its
95% interval, and its rival's dashed. ${parting}</p>
${report.charts.map(drawChart).join("\n")}
<h2>How the losses were lost</h2>
<p>Rows whose intervals overlap may differ by chance alone, and one interval in twenty misses the truth. Check a surprise on another seed.</p>
${tables.join("\n")}
<dl>${meanings.join("")}</dl>`,
  );
}

function drawChart({ title, turns, wins, losses, parting }: ChartSummary): string {
  const linesOf = (course: MeanCourse | null, color: string): Line[] =>
    course === null
      ? []
      : [
          {
            color,
            points: turns.map((x, step) => ({ x, y: course.own[step], margin: course.margin[step] })),
          },
          { color, points: turns.map((x, step) => ({ x, y: course.rival[step] })), style: "dashed" },
        ];
  const lines = [...linesOf(wins, BLUE), ...linesOf(losses, VERMILION)];
  const chart = drawLineChart({ title, steps: "turn", lines, mark: parting?.turn });
  return `<svg width="${CHART.width * 1.25}" viewBox="0 20 ${CHART.width} ${CHART.height - 20}" role="img">${chart}</svg>`;
}

function linkTo(example: Example | null, from: string): string {
  if (example === null) return "";
  const address = relative(dirname(from), example.page).split(sep).map(encodeURIComponent).join("/");
  return `<a href="${text(address)}#turn=${example.turn}">seed ${example.seed}, turn ${example.turn}</a>`;
}
