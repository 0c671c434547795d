import type { Answer, Clocks, Match, Standing } from "../core/match.js";
import type { Prompt } from "../core/protocol.js";
import type { Seat } from "./seats/seat.js";

export interface LoopOptions extends Pick<Clocks, "turnTimeMs"> {
  /** On by default. */
  readonly timeLimits?: boolean;
  /** Ask child processes one at a time. */
  readonly serial?: boolean;
  /** Leaves the match unfinished after this turn. The ranks of the seats still playing then mean nothing. */
  readonly lastTurn?: number;
  /** Turns before this one are only shown to the bots. */
  readonly start?: { readonly turn: number };
  /** Called just before a seat is asked. */
  readonly onPrompt?: (seat: number, prompt: Prompt) => void;
  /** Called once each turn has been played, the set-up exchange (turn 0) included. */
  readonly onTurn?: (turn: number, answers: readonly (Answer | null)[]) => void;
}

export interface PlayerResult extends Standing {
  /** The time of each reply, from turn 1 on. */
  readonly turnMs: readonly number[];
  readonly peakUnits: number;
  readonly stderrTail: string;
  readonly warnings: readonly string[];
}

/** Plays a match to its end and closes every seat. */
export async function runMatch(
  match: Match,
  seats: readonly Seat[],
  options: LoopOptions = {},
): Promise<PlayerResult[]> {
  const turnMs = seats.map((): number[] => []);
  const peakUnits = seats.map((): number => 0);
  try {
    while (!match.isOver && match.turn <= (options.lastTurn ?? Number.POSITIVE_INFINITY)) {
      const { turn } = match;
      const answers = await collectAnswers(match, seats, options);
      answers.forEach((answer: Answer | null, seat: number): void => {
        if (answer === null || turn === 0) return;
        turnMs[seat].push(answer.milliseconds);
        peakUnits[seat] = Math.max(peakUnits[seat], match.unitCount(seat));
      });
      match.step(answers);
      options.onTurn?.(turn, answers);
      for (let seat = 0; seat < seats.length; seat++) {
        const isLeaving = answers[seat] !== null && (match.isOver || !match.isPlaying(seat));
        if (isLeaving) await seats[seat].close(match.farewell(seat));
      }
    }
  } finally {
    await Promise.all(seats.map((seat: Seat): unknown => seat.close(null)));
  }
  return match.standings().map(
    (standing: Standing, seat: number): PlayerResult => ({
      ...standing,
      turnMs: turnMs[seat],
      peakUnits: peakUnits[seat],
      stderrTail: seats[seat].stderrTail(),
      warnings: seats[seat].warnings(),
    }),
  );
}

async function collectAnswers(
  match: Match,
  seats: readonly Seat[],
  options: LoopOptions,
): Promise<(Answer | null)[]> {
  const allowedMs = (match.turn === 0 ? undefined : options.turnTimeMs) ?? match.timeLimitMs;
  const limitMs = options.timeLimits === false ? Number.POSITIVE_INFINITY : allowedMs;
  const answers = seats.map((): Answer | null => null);
  const ask = async (seat: number): Promise<void> => {
    options.onPrompt?.(seat, match.prompt(seat));
    const answer = await seats[seat].ask(match.prompt(seat), limitMs);
    answers[seat] = match.turn < (options.start?.turn ?? 0) ? whileShown(answer, match.turn) : answer;
  };
  const playing = [...seats.keys()].filter((seat: number): boolean => match.isPlaying(seat));
  // A module may block this thread, so it waits until the commands have been timed.
  const takesItsOwnTurn = (seat: number): boolean => options.serial === true || seats[seat].thinksAlone;
  await Promise.all(playing.filter((seat: number): boolean => !takesItsOwnTurn(seat)).map(ask));
  for (const seat of playing.filter(takesItsOwnTurn)) await ask(seat);
  return answers;
}

/** The ejection comes only when the bot's own play would begin, so its reason names the turn that caused it. */
function whileShown(answer: Answer, turn: number): Answer {
  const { failure } = answer;
  if (failure === null) return answer;
  return { ...answer, failure: { ...failure, reason: `${failure.reason}, while it was shown turn ${turn}` } };
}
