import type { JourneyMeasurement } from "../../../bench/journeys.js";
import type { Measurement } from "../../../bench/measure.js";
import type { PipeMeasurement } from "../../../bench/pipe.js";
import type { BenchResults } from "../../../bench/run.js";
import type { Game } from "../../core/game.js";
import { print, printTable } from "../../io/terminal.js";

const GROWTH_FACTOR = 10;

export function printBenchResults(title: string, { cases, pipe }: BenchResults): void {
  if (cases.length > 0) {
    print(`${title}, microseconds`);
    const names = [...new Set(cases.map((row: Measurement): string => row.name))];
    const byName = (one: Measurement, other: Measurement): number =>
      names.indexOf(one.name) - names.indexOf(other.name);
    printTable(
      ["case", "scene", "wasm", "ts", "ts/wasm", "vs 1/10 size", "others"],
      cases.toSorted(byName).map((row: Measurement): string[] => caseRow(row, cases)),
    );
    print("");
  }
  if (pipe.length > 0) {
    print(`${title} through a pipe, ${pipe[0].scene}, milliseconds`);
    printTable(
      ["bot", "first turn", "median", "max", "median/first row's", "peak MB"],
      pipe.map((row: PipeMeasurement): string[] => [
        row.bot,
        figure(row.firstTurnMs),
        figure(row.medianMs),
        figure(row.maxMs),
        ratio(row.medianMs, pipe[0].medianMs),
        row.peakMegabytes?.toFixed(0) ?? "",
      ]),
    );
    print("");
  }
}

export function printJourneys({ title, units }: Game, rows: readonly JourneyMeasurement[]): void {
  if (rows.length === 0) return;
  print(`${title} journeys`);
  printTable(
    [
      "journey",
      units,
      "navigator",
      "arrived",
      "turns",
      "cost",
      "collisions",
      "ms a turn",
      "max ms",
      "vs 1/10 size",
    ],
    rows.map((row: JourneyMeasurement): string[] => {
      const tenthSize = rows.find(
        ({ name, navigator, size }) =>
          name === row.name && navigator === row.navigator && size * GROWTH_FACTOR === row.size,
      );
      const cost = row.arrived === row.size ? row.cost.toFixed(2) : "";
      const counts = [row.arrived, row.turns].map(String);
      const times = [figure(row.meanMs), figure(row.maxMs), ratio(row.meanMs, tenthSize?.meanMs)];
      return [row.name, String(row.size), row.navigator, ...counts, cost, String(row.collisions), ...times];
    }),
  );
  for (const { name, size, navigator, failure } of rows) {
    if (failure !== null) print(`${navigator}, on "${name}" with ${size} ${units}: ${failure}`);
  }
  print("");
}

function caseRow(row: Measurement, cases: readonly Measurement[]): string[] {
  const { wasm, ts, ...others } = row.microseconds;
  const tenthSize = cases.find(
    ({ name, size }: Measurement): boolean =>
      name === row.name && size !== null && size * GROWTH_FACTOR === row.size,
  );
  const peers = Object.entries(others).map(([label, time]: [string, number]): string =>
    wasm === undefined ? `${label} ${figure(time)}` : `${label} ${figure(time)} (${ratio(time, wasm)})`,
  );
  const growth = ratio(wasm, tenthSize?.microseconds.wasm);
  return [row.name, row.scene, figure(wasm), figure(ts), ratio(ts, wasm), growth, peers.join(", ")];
}

function figure(value: number | undefined): string {
  return value?.toLocaleString("en", { maximumSignificantDigits: 3 }) ?? "";
}

function ratio(value: number | undefined, base: number | undefined): string {
  return value === undefined || base === undefined ? "" : `${(value / base).toFixed(2)}x`;
}
