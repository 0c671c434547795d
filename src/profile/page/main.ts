import { byId, element } from "../../viewer/page/dom.js";
import { unpack } from "../../viewer/page/unpack.js";
import type { PageRun, ProfilePage } from "../make-page.js";
import { type FunctionTime, placeOf, sampledMs, timeByFunction } from "../samples.js";
import { COLORS, drawFlame, matches } from "./flame.js";
import { drawTurns } from "./turn-chart.js";

const ORDERS = ["selfMs", "totalMs"] as const;

class Page {
  private readonly data: ProfilePage;
  private readonly search: HTMLInputElement = byId<HTMLInputElement>("search");
  private run: PageRun;
  /** Indexes of the run's turns; null for all of them. */
  private choice: readonly number[] | null = null;
  private order: (typeof ORDERS)[number] = "selfMs";
  private flame: ReturnType<typeof drawFlame> = null;

  constructor(data: ProfilePage) {
    this.data = data;
    this.run = data.runs[0];
    byId("title").textContent = data.title;
    const runs = byId<HTMLSelectElement>("run");
    runs.append(...data.runs.map(({ title }: PageRun): HTMLElement => new Option(title)));
    runs.onchange = (): void => {
      this.run = data.runs[runs.selectedIndex];
      this.choose(this.choice);
    };
    for (const [label, color] of Object.entries(COLORS)) {
      byId("legend").appendChild(element("span", "", label)).style.borderColor = color;
    }
    for (const order of ORDERS) {
      byId(order).onclick = (): void => {
        this.order = order;
        this.showFunctions();
      };
    }
    this.search.oninput = (): void => this.showFunctions();
    // Also when a scroll bar appears, which takes width without a resize of the window.
    let width = -1;
    new ResizeObserver((): void => {
      if (width === document.body.clientWidth) return;
      width = document.body.clientWidth;
      requestAnimationFrame((): void => this.choose(this.choice));
    }).observe(document.body);
  }

  private get chosen(): readonly number[] {
    const { turnsMs } = this.run;
    return this.choice?.filter((index: number): boolean => index < turnsMs.length) ?? [...turnsMs.keys()];
  }

  private choose(choice: readonly number[] | null): void {
    this.choice = choice;
    const { run, chosen } = this;
    const timedMs = chosen.reduce((sum: number, index: number): number => sum + run.turnsMs[index], 0);
    const what = choice === null ? `All ${chosen.length} turns` : describe(chosen);
    const sampled = sampledMs(timeByFunction(run.samples, chosen));
    byId("chosen").textContent =
      `${what}: ${timedMs.toFixed(2)} ms, and ${sampled.toFixed(2)} ms under the sampler`;
    drawTurns(this.data, run.turnsMs, chosen, (turns: number[]): void => this.choose(turns));
    this.flame = drawFlame(run.samples, chosen);
    this.showChoices();
    this.showFunctions();
    this.showChanges();
  }

  private showChoices(): void {
    const { slowest, turnsMs } = this.run;
    const button = (label: string, choice: readonly number[] | null): HTMLElement => {
      const made = element("button", "", label);
      made.setAttribute("aria-pressed", String(String(choice) === String(this.choice)));
      made.onclick = (): void => this.choose(choice);
      return made;
    };
    const buttons = [
      button("All turns", null),
      ...(slowest.length > 1 ? [button(`The ${slowest.length} slowest`, slowest)] : []),
      ...slowest.map((index: number) =>
        button(`Turn ${index + 1}: ${turnsMs[index].toFixed(1)} ms`, [index]),
      ),
    ];
    const holder = byId("choices");
    const focused = [...holder.children].indexOf(document.activeElement as Element);
    holder.replaceChildren(...buttons);
    buttons[focused]?.focus();
  }

  private showFunctions(): void {
    const { order, search } = this;
    const functions = timeByFunction(this.run.samples, this.chosen);
    const allMs = sampledMs(functions) || 1;
    const rows = functions
      .filter((timed: FunctionTime): boolean => matches(timed, search.value))
      .sort((one: FunctionTime, other: FunctionTime): number => other[order] - one[order])
      .map((timed: FunctionTime): string[] => [
        timed.name,
        timed.selfMs.toFixed(2),
        `${((100 * timed.selfMs) / allMs).toFixed(1)}%`,
        timed.totalMs.toFixed(2),
        placeOf(timed),
      ]);
    fillTable("function-rows", rows);
    for (const id of ORDERS) byId(id).setAttribute("aria-pressed", String(id === order));
    this.flame?.search(search.value);
  }

  private showChanges(): void {
    const { change } = this.run;
    byId("changes").hidden = change === null;
    if (change === null) return;
    const whole = { ...change, name: "(whole turn)", file: null, line: null };
    const rows = [whole, ...change.functions].map((row): string[] => [
      row.name,
      row.baselineMs.toFixed(3),
      row.botMs.toFixed(3),
      `${row.botMs > row.baselineMs ? "+" : ""}${(row.botMs - row.baselineMs).toFixed(3)}`,
      placeOf(row),
    ]);
    fillTable("change-rows", rows);
  }
}

function describe(chosen: readonly number[]): string {
  const turns = chosen.map((index: number): number => index + 1);
  if (turns.length < 2) return turns.length === 0 ? "No turns" : `Turn ${turns[0]}`;
  const isRange = turns.every((turn: number, index: number): boolean => turn === turns[0] + index);
  return `Turns ${isRange ? `${turns[0]} to ${turns.at(-1)}` : turns.join(", ")}`;
}

function fillTable(id: string, rows: readonly (readonly string[])[]): void {
  const body = byId<HTMLTableSectionElement>(id);
  body.replaceChildren();
  for (const cells of rows) body.insertRow().append(...cells.map((cell: string) => element("td", "", cell)));
}

unpack<ProfilePage>(byId("data").textContent).then((data: ProfilePage): Page => new Page(data));
