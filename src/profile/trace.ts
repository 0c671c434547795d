import type { ProfileRun } from "./profile.js";
import type { TimedSpan } from "./span-recorder.js";
import type { TimedTurn } from "./time-turns.js";

interface TraceEvent {
  readonly name: string;
  readonly ph: "X" | "M";
  readonly pid: number;
  readonly tid: number;
  /** Microseconds, like `dur`. */
  readonly ts: number;
  readonly dur?: number;
  readonly cat: string;
  readonly args?: object;
}

/** Chrome's Trace Event Format, which DevTools, Perfetto and speedscope open. Each run is a thread. */
export function makeTrace(runs: readonly ProfileRun[]): string {
  return JSON.stringify({ traceEvents: runs.flatMap(eventsOf), displayTimeUnit: "ms" });
}

function eventsOf(run: ProfileRun, index: number): TraceEvent[] {
  const thread = { pid: 1, tid: index + 1, cat: "halyard" };
  // Both ends are rounded alike, so that a span never outlasts the one around it.
  const toMicroseconds = (timeMs: number): number => Math.round((timeMs - run.turns[0].startMs) * 1000);
  const event = ({ name, startMs, durationMs }: TimedSpan): TraceEvent => {
    const start = toMicroseconds(startMs);
    return { ...thread, name, ph: "X", ts: start, dur: toMicroseconds(startMs + durationMs) - start };
  };
  const turns = run.turns.map(
    (timed: TimedTurn): TraceEvent =>
      event({
        ...timed,
        name: timed.turn === 0 ? "set-up" : `turn ${timed.turn} (units: ${timed.unitCount})`,
      }),
  );
  // Spans are recorded as they end, and of two that start together the outer must come first.
  const spans = run.spans.map(event).reverse();
  const title = run.backend === null ? run.bot : `${run.bot} (${run.backend})`;
  return [
    { ...thread, name: "thread_name", ph: "M", ts: 0, args: { name: title } },
    ...[...turns, ...spans].sort((one: TraceEvent, other: TraceEvent): number => one.ts - other.ts),
  ];
}
