import { InputError } from "../../../core/errors.js";
import type { Answer, Failure } from "../../../core/match.js";
import type { ResumeOptions } from "../../../core/replay.js";
import { turnLimit } from "../board.js";
import { ordersOn } from "../protocol/reply.js";
import { Halite1Match } from "../rules/match.js";
import { ejectionTurns } from "./ejections.js";
import { EJECTED_IN_RECORD } from "./outcome.js";
import type { Recording } from "./recording.js";
import { verifyRecording } from "./verify.js";

/** A game in which the record answers for every seat until `turn`. */
export class ResumedMatch extends Halite1Match {
  private readonly recording: Recording;
  private readonly firstTurn: number;
  private readonly ejections: readonly (number | null)[];
  /** By seat. A bot that fails while it only watches is ejected when its answers begin to count. */
  private readonly failures: (Failure | null)[] = [];

  constructor(recording: Recording, options: ResumeOptions) {
    checkResumable(recording, options);
    super({ ...recording.terrain, ...recording.frames[0] }, options.names, options.record, options.maxTurns);
    this.recording = recording;
    this.firstTurn = options.turn;
    this.ejections = ejectionTurns(recording);
  }

  override step(answers: readonly (Answer | null)[]): void {
    super.step(answers.map((answer, seat): Answer | null => answer && this.counted(answer, seat)));
  }

  private counted(answer: Answer, seat: number): Answer {
    const { turn, failures } = this;
    failures[seat] ??= answer.failure;
    if (turn >= this.firstTurn) return { ...answer, failure: failures[seat] };
    if (this.ejections[seat] === turn)
      return { ...answer, failure: { kind: "crash", reason: EJECTED_IN_RECORD } };
    if (turn === 0)
      return answer.failure ? { ...answer, lines: [this.players[seat].label], failure: null } : answer;
    const { terrain, frames, moves } = this.recording;
    const orders = ordersOn({ ...terrain, ...frames[turn - 1] }, moves[turn - 1], seat + 1);
    return { ...answer, lines: [orders.join(" ")], failure: null };
  }
}

function checkResumable(recording: Recording, { names, turn, maxTurns = turn }: ResumeOptions): void {
  const seats = recording.names.length;
  if (names.length !== seats)
    throw new InputError(`the replay has ${seats} players, but ${names.length} bots were named`);
  const last = Math.min(recording.moves.length, turnLimit(recording.terrain));
  if (!Number.isInteger(turn) || turn < 1 || turn > last) {
    throw new InputError(`the replay has no turn ${turn} to play on from: its last is ${last}`);
  }
  if (maxTurns < turn) throw new InputError(`a game of at most ${maxTurns} turns never reaches turn ${turn}`);
  const difference = verifyRecording(recording);
  if (difference === null || difference.turn >= turn) return;
  const { subject, recorded, computed } = difference;
  throw new InputError(
    `the replay breaks the rules in turn ${difference.turn}, before turn ${turn} (${subject}: recorded ${recorded}, computed ${computed})`,
  );
}
