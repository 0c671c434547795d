import { printable } from "../../core/text.js";
import { print, printTable } from "../../io/terminal.js";
import type { ProfileReport } from "../../profile/profile-replay.js";
import type { Phase } from "../../profile/span-recorder.js";
import type { RunSummary, UnitBand } from "../../profile/summary.js";
import { failureNotes } from "../rerun/report.js";

type Row = (string | number)[];

const MAX_PHASE_ROWS = 30;

export function printProfileReport(report: ProfileReport): void {
  const { bot, player, game, limitMs, setupLimitMs, runs, trace } = report;
  const limits = `${limitMs} ms a turn, ${setupLimitMs} ms to set up`;
  print(`${printable(bot)} as player ${player} of ${game}; the limits are ${limits}\n`);
  printLatency(report);
  if (runs[0].phases.length > 0) printPhases(runs);
  if (runs[0].byUnits.length > 0) printByUnits(report);
  const notes = runs.flatMap((run: RunSummary): string[] =>
    failureNotes(run.backend === null ? bot : `${bot} (${run.backend})`, run),
  );
  if (trace !== null) notes.push(`Trace: ${printable(trace)}`);
  if (notes.length > 0) print(`\n${notes.join("\n")}`);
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
