import type { Protocol } from "../core/protocol.js";
import type { Seat } from "../match/seats/seat.js";
import type { TurnFailure } from "../rerun/rerun.js";
import type { RecordedTurn } from "../rerun/transcript.js";
import { createPrompter } from "../runtime/read-messages.js";
import type { Phase, TimedSpan } from "./span-recorder.js";

export interface TimedTurn {
  readonly turn: number;
  readonly unitCount: number;
  readonly startMs: number;
  readonly durationMs: number;
}

/** One bot's pass over a recorded game. */
export interface Timings {
  readonly bot: string;
  /** From the set-up exchange on; the turn that failed, if any, is the last. */
  readonly turns: readonly TimedTurn[];
  readonly failure: TurnFailure | null;
  readonly warnings: readonly string[];
  /** Empty, like `spans`, for a bot that is a command. */
  readonly phases: readonly Phase[];
  readonly spans: readonly TimedSpan[];
}

/** A late turn is what the author came to see, so only a bot that takes this many limits is given up on. */
const LIMITS_UNTIL_HUNG = 10;

/** Closes the seat, after `whenDone` if no turn failed. */
export async function timeTurns(
  seat: Seat,
  recorded: readonly RecordedTurn[],
  protocol: Protocol,
  whenDone?: () => Promise<void>,
): Promise<Pick<Timings, "turns" | "failure" | "warnings">> {
  const turns: TimedTurn[] = [];
  const promptFor = createPrompter(protocol);
  let failure: TurnFailure | null = null;
  try {
    for (const exchange of recorded) {
      const { turn, unitCount } = exchange;
      const startMs = performance.now();
      const answer = await seat.ask(promptFor(exchange.input), exchange.timeLimitMs * LIMITS_UNTIL_HUNG);
      turns.push({ turn, unitCount, startMs, durationMs: performance.now() - startMs });
      if (answer.failure === null) continue;
      failure = { turn, reason: answer.failure.reason, stderrTail: seat.stderrTail() };
      break;
    }
    if (failure === null) await whenDone?.();
  } finally {
    await seat.close(null);
  }
  return { turns, failure, warnings: seat.warnings() };
}

/** Without the set-up exchange, and the turn that failed. */
export function finishedTurns({ turns, failure }: Pick<Timings, "turns" | "failure">): readonly TimedTurn[] {
  return turns.slice(1, failure === null ? undefined : -1);
}
