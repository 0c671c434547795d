import { KERNEL_SPAN_PREFIX } from "../backend/select-backend.js";
import type { Span } from "../core/tools.js";

export type PhaseKind = "runtime" | "kernel" | "span";

/** Times are the phase's own, without the spans inside it, so that all phases add up to the turns. */
export interface Phase {
  readonly name: string;
  readonly kind: PhaseKind;
  calls: number;
  totalMs: number;
  /** Its largest total within one turn. */
  worstMs: number;
}

export interface TimedSpan {
  readonly name: string;
  readonly startMs: number;
  readonly durationMs: number;
}

interface OpenSpan {
  readonly phase: Phase;
  readonly startMs: number;
  insideMs: number;
}

/** Trace viewers choke on more. Spans past it still count in their phases. */
const MAX_TRACED_SPANS = 200_000;
/** The turn's time outside every other phase, most of it for setting the deadline's timer. */
const REMAINDER = "other";

/** Times the spans of one bot, turn by turn. */
export class SpanRecorder {
  /** For the trace. */
  readonly spans: TimedSpan[] = [];
  /** In the order in which they were first entered. */
  readonly phases: Phase[] = [];
  private readonly phasesByKind: Record<PhaseKind, Map<string, Phase>> = {
    runtime: new Map(),
    kernel: new Map(),
    span: new Map(),
  };
  private readonly thisTurnMs: Map<Phase, number> = new Map();
  private readonly open: OpenSpan[] = [];

  /** For the runtime's phases, which follow one another. Each ends whatever an interruption left open. */
  readonly runtimeSpan: Span = <T>(name: string, work: () => T): T => {
    this.closeDownTo(1);
    return this.open.length === 0 ? work() : this.time(name, "runtime", work);
  };

  /** For kernels and the author's own spans. */
  readonly botSpan: Span = <T>(name: string, work: () => T): T => {
    if (this.open.length === 0) return work();
    return this.time(name, name.startsWith(KERNEL_SPAN_PREFIX) ? "kernel" : "span", work);
  };

  /** Spans count only inside a turn, so those of the set-up and the warm-up do not. */
  recordTurn<T>(turn: () => T): T {
    const result = this.time(REMAINDER, "runtime", turn);
    for (const [phase, milliseconds] of this.thisTurnMs) {
      phase.totalMs += milliseconds;
      phase.worstMs = Math.max(phase.worstMs, milliseconds);
    }
    this.thisTurnMs.clear();
    return result;
  }

  private time<T>(name: string, kind: PhaseKind, work: () => T): T {
    const depth = this.open.length;
    this.open.push({ phase: this.phaseFor(name, kind), insideMs: 0, startMs: performance.now() });
    try {
      return work();
    } finally {
      this.closeDownTo(depth);
    }
  }

  private closeDownTo(depth: number): void {
    const endMs = performance.now();
    while (this.open.length > depth) {
      const { phase, startMs, insideMs } = this.open.pop() as OpenSpan;
      const durationMs = endMs - startMs;
      phase.calls++;
      this.thisTurnMs.set(phase, (this.thisTurnMs.get(phase) ?? 0) + durationMs - insideMs);
      const parent = this.open.at(-1);
      if (parent === undefined) return;
      parent.insideMs += durationMs;
      if (phase.kind === "runtime" || this.spans.length < MAX_TRACED_SPANS) {
        this.spans.push({ name: phase.name, startMs, durationMs });
      }
    }
  }

  private phaseFor(name: string, kind: PhaseKind): Phase {
    const known = this.phasesByKind[kind].get(name);
    if (known !== undefined) return known;
    const phase: Phase = { name, kind, calls: 0, totalMs: 0, worstMs: 0 };
    this.phasesByKind[kind].set(name, phase);
    this.phases.push(phase);
    return phase;
  }
}
