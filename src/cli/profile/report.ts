import { printable } from "../../core/text.js";
import { print, printTable } from "../../io/terminal.js";
import type { Change, FunctionChange } from "../../profile/changes.js";
import { shortened } from "../../profile/locator.js";
import type { ProfileReport } from "../../profile/profile-replay.js";
import { type FunctionTime, GARBAGE_COLLECTOR, placeOf, sampledMs } from "../../profile/samples.js";
import type { Phase } from "../../profile/span-recorder.js";
import type { RunSummary, SlowTurn, UnitBand } from "../../profile/summary.js";
import { failureNotes } from "../rerun/report.js";

type Row = (string | number)[];

const MAX_PHASE_ROWS = 30;
const MAX_FUNCTION_ROWS = 15;
const FUNCTIONS_OF_A_TURN = 3;
const MAX_SLOWER_ROWS = 10;
const MAX_FASTER_ROWS = 5;
const MAX_LISTED_TURNS = 10;

export function printProfileReport(report: ProfileReport): void {
  const { bot, player, game, limitMs, setupLimitMs, runs, baseline } = report;
  const limits = `${limitMs} ms a turn, ${setupLimitMs} ms to set up`;
  print(`${printable(bot)} as player ${player} of ${game}; the limits are ${limits}\n`);
  printLatency(report);
  if (runs[0].phases.length > 0) printPhases(runs);
  if (runs[0].byUnits.length > 0) printByUnits(report);
  for (const run of runs) printFunctions(run);
  if (baseline !== null) {
    print(`\nThe baseline, ${printable(baseline.bot)}`);
    printLatency({ ...report, runs: baseline.runs });
    baseline.changes.forEach(printChange);
  }
  const notes = notesOn(report);
  if (notes.length > 0) print(`\n${notes.join("\n")}`);
}

function notesOn({ bot, runs, baseline, budgetMs, html, cpuprofile, trace }: ProfileReport): string[] {
  const titleOf = (name: string, { backend }: RunSummary): string =>
    backend ? `${name} (${backend})` : name;
  const notes = [
    ...runs.flatMap((run: RunSummary): string[] => failureNotes(titleOf(bot, run), run)),
    ...(baseline?.runs.flatMap((run: RunSummary): string[] =>
      failureNotes(titleOf(baseline.bot, run), run),
    ) ?? []),
  ];
  for (const run of budgetMs === null ? [] : runs) {
    const { length } = run.overBudget;
    const listed = `${run.overBudget.slice(0, MAX_LISTED_TURNS).join(", ")}${length > MAX_LISTED_TURNS ? ", ..." : ""}`;
    const verdict =
      length === 0
        ? `kept within the budget of ${budgetMs} ms`
        : `went over the budget of ${budgetMs} ms on ${length} of ${run.turns} turns: ${listed}`;
    notes.push(`${printable(titleOf(bot, run))} ${verdict}`);
  }
  for (const [label, file] of Object.entries({ Page: html, "CPU profile": cpuprofile, Trace: trace })) {
    if (file !== null) notes.push(`${label}: ${printable(file)}`);
  }
  return notes;
}

function printFunctions({ backend, functions, sampledTurns, slowestTurns }: RunSummary): void {
  if (functions.length === 0) return;
  const allMs = sampledMs(functions);
  const shown = functions.filter(
    ({ name }: FunctionTime, index: number): boolean =>
      index < MAX_FUNCTION_ROWS || name === GARBAGE_COLLECTOR,
  );
  print("");
  printTable(
    [`${backend}: function`, "self ms/turn", "share", "total ms/turn", "where"],
    shown.map(
      (timed: FunctionTime): Row => [
        timed.name,
        milliseconds(timed.selfMs / sampledTurns),
        percent(timed.selfMs / (allMs || 1)),
        milliseconds(timed.totalMs / sampledTurns),
        placeOf(shortened(timed)),
      ],
    ),
  );
  const hidden = functions.length - shown.length;
  if (hidden > 0) print(`and ${hidden} cheaper functions, which --json and --html list`);
  if (slowestTurns.length === 0) return;
  print("");
  printTable(
    [`${backend}: slow turn`, "ms", "sampled ms", "function", "self ms", "total ms", "where"],
    slowestTurns.flatMap(slowTurnRows),
  );
}

function slowTurnRows({ turn, durationMs, functions }: SlowTurn): Row[] {
  const lead = [turn, milliseconds(durationMs), milliseconds(sampledMs(functions))];
  const costliest = functions
    .slice(0, FUNCTIONS_OF_A_TURN)
    .filter(({ selfMs }: FunctionTime): boolean => selfMs > 0);
  if (costliest.length === 0) return [[turn, milliseconds(durationMs), "", "(no samples)", "", "", ""]];
  return costliest.map(
    (timed: FunctionTime, index: number): Row => [
      ...(index === 0 ? lead : ["", "", ""]),
      timed.name,
      milliseconds(timed.selfMs),
      milliseconds(timed.totalMs),
      placeOf(shortened(timed)),
    ],
  );
}

function printChange({ backend, baselineMs, botMs, functions }: Change): void {
  const cells = (before: number, now: number): Row => [
    milliseconds(before),
    milliseconds(now),
    `${now > before ? "+" : ""}${milliseconds(now - before)}`,
  ];
  const slower = functions.filter(({ changeMs }: FunctionChange): boolean => changeMs > 0);
  const faster = functions.slice(slower.length);
  const shown = [...slower.slice(0, MAX_SLOWER_ROWS), ...faster.slice(-MAX_FASTER_ROWS)];
  print("");
  printTable(
    [`${backend ?? "command"}: what changed`, "baseline ms/turn", "now", "change", "where"],
    [
      ["(whole turn)", ...cells(baselineMs, botMs), ""],
      ...shown.map(
        (row: FunctionChange): Row => [
          row.name,
          ...cells(row.baselineMs, row.botMs),
          placeOf(shortened(row)),
        ],
      ),
    ],
  );
  const hidden = functions.length - shown.length;
  if (hidden > 0) print(`and ${hidden} smaller changes, which --json and --html list`);
}

function printLatency({ runs, limitMs }: ProfileReport): void {
  printTable(
    ["backend", "turns", "median ms", "p99 ms", "worst ms", "on turn", "of limit", "late", "set-up ms"],
    runs.map(
      ({ backend, turns, latency, worstTurn, turnsOverLimit, setupMs }: RunSummary): Row => [
        backend ?? "command",
        turns,
        ...[latency.medianMs, latency.p99Ms, latency.maxMs].map(milliseconds),
        worstTurn ?? "",
        percent(latency.maxMs / limitMs),
        turnsOverLimit,
        setupMs.toFixed(0),
      ],
    ),
  );
}

function printPhases(runs: readonly RunSummary[]): void {
  const costliestFirst = runs[0].phases.toSorted(
    (one: Phase, other: Phase): number => other.totalMs - one.totalMs,
  );
  const rows = costliestFirst
    .slice(0, MAX_PHASE_ROWS)
    .map(
      (phase: Phase): Row => [
        phase.name,
        phase.calls,
        ...runs.flatMap((run: RunSummary): Row => phaseCells(run, phase)),
      ],
    );
  print("");
  printTable(["phase", "calls", ...columnsFor(runs, "ms/turn", "worst ms", "share")], rows);
  const hidden = costliestFirst.length - rows.length;
  if (hidden > 0) print(`and ${hidden} cheaper phases, which --json lists`);
}

function phaseCells({ phases, turns }: RunSummary, { name, kind }: Phase): Row {
  const phase = phases.find((other: Phase): boolean => other.name === name && other.kind === kind);
  if (phase === undefined) return ["", "", ""];
  const allMs = phases.reduce((sum: number, other: Phase): number => sum + other.totalMs, 0);
  return [milliseconds(phase.totalMs / turns), milliseconds(phase.worstMs), percent(phase.totalMs / allMs)];
}

function printByUnits({ runs, units }: ProfileReport): void {
  const rows = runs[0].byUnits.map(({ minUnits, maxUnits, turns }: UnitBand): Row => {
    const cells = runs.flatMap(({ byUnits }: RunSummary): Row => {
      const latency = byUnits.find((band: UnitBand): boolean => band.minUnits === minUnits)?.latency;
      return latency ? [latency.medianMs, latency.maxMs].map(milliseconds) : ["", ""];
    });
    return [minUnits === maxUnits ? minUnits : `${minUnits}-${maxUnits}`, turns, ...cells];
  });
  print("");
  printTable([units, "turns", ...columnsFor(runs, "median ms", "worst ms")], rows);
}

/** Each run's group of columns, with its backend named in the first. */
function columnsFor(runs: readonly RunSummary[], first: string, ...rest: string[]): string[] {
  return runs.flatMap(({ backend }: RunSummary): string[] => [
    backend ? `${backend}: ${first}` : first,
    ...rest,
  ]);
}

function milliseconds(value: number): string {
  return value.toFixed(3);
}

function percent(share: number): string {
  return `${(share * 100).toFixed(1)}%`;
}
