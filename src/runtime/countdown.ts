import type { Deadline } from "../core/tools.js";

/** How a referee tells a bot that runs as a command of a turn time other than the official one. */
export const TURN_TIME_VARIABLE = "HALYARD_TURN_TIME";

const THINKING_SHARE = 0.85;
const LEAST_MARGIN_MS = 5;

/** The part of a limit that a strategy may use; the rest is for the pipe and the scheduler. */
export function thinkingMs(limitMs: number): number {
  return Math.max(limitMs / 2, Math.min(limitMs * THINKING_SHARE, limitMs - LEAST_MARGIN_MS));
}

/** The most that one wait between two looks at the clock can cost. */
const LONGEST_WAIT_MS = 100;
/** Reading the processor's time can cost more than a small turn, so a reading serves for this long. */
const READING_LIFE_MS = 20;

/**
 * The deadline where nothing is interrupted. It runs down as in a timed game, so a search that watches it
 * ends, but a breakpoint or a busy machine takes little of it.
 */
export class Countdown implements Deadline {
  private leftMs: number = 0;
  private wallMs: number = 0;
  private cpuMs: number = 0;
  private cpuReadAtMs: number = Number.NEGATIVE_INFINITY;

  restart(milliseconds: number): void {
    this.leftMs = milliseconds;
    this.wallMs = performance.now();
    if (this.wallMs - this.cpuReadAtMs < READING_LIFE_MS) return;
    this.cpuMs = processorMs();
    this.cpuReadAtMs = this.wallMs;
  }

  readonly remainingMs = (): number => {
    const { leftMs, wallMs, cpuMs } = this;
    this.restart(leftMs);
    this.leftMs -= Math.min(this.wallMs - wallMs, this.cpuMs - cpuMs + LONGEST_WAIT_MS);
    return this.leftMs;
  };
}

function processorMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}
