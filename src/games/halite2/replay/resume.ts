import { InputError } from "../../../core/errors.js";
import type { Answer } from "../../../core/match.js";
import type { ResumeOptions } from "../../../core/replay.js";
import { limitTurns } from "../rules/constants.js";
import { Halite2Match } from "../rules/match.js";
import { Leeway } from "./check/leeway.js";
import type { Recording } from "./format.js";
import { layoutOf, recordedAnswers } from "./reenact.js";
import { followRecord, moveShipsTo, type Verdict } from "./verify.js";

/** `verdictFor` gives the strictest verdict under which the turns before its argument play as recorded. */
export function resume(
  recording: Recording,
  options: ResumeOptions,
  verdictFor: (turn: number) => Verdict,
): Halite2Match {
  const { turn, names, maxTurns = turn } = options;
  const { num_players, moves } = recording;
  if (names.length !== num_players) {
    throw new InputError(
      `the replay has ${num_players} players, so it needs as many bots, not ${names.length}`,
    );
  }
  if (!Number.isInteger(turn) || turn < 1 || turn > moves.length) {
    throw new InputError(`the replay has turns 1 to ${moves.length}, so it cannot go on from turn ${turn}`);
  }
  if (maxTurns < turn)
    throw new InputError(`a game of at most ${maxTurns} turns cannot go on from turn ${turn}`);
  const verdict = verdictFor(turn);
  const { difference } = verdict;
  if (difference !== null && difference.turn < turn) {
    throw new InputError(
      `the replay departs from the rules on turn ${difference.turn} (${difference.subject}), so it cannot go on from turn ${turn}`,
    );
  }
  return new ResumedMatch(recording, options, verdict);
}

/** It keeps the record's seed, by which a replay's ties are checked. Nothing else is left to chance. */
class ResumedMatch extends Halite2Match {
  private readonly firstTurn: number;
  /** Null if this referee plays the earlier turns bit for bit. */
  private readonly leeway: Leeway | null;
  /** A bot that fails while it is only watching is ejected when its answers begin to count. */
  private readonly failures: (Answer | null)[] = [];

  constructor(
    private readonly recording: Recording,
    { names, record, turn, maxTurns }: ResumeOptions,
    { profile, olderRules }: Verdict,
  ) {
    const constants = limitTurns(recording.constants, maxTurns);
    super({ layout: layoutOf(recording), constants, profile, seed: recording.seed, record, names });
    this.firstTurn = turn;
    this.leeway = olderRules && new Leeway(recording, olderRules, 0);
    if (this.recorder !== null && olderRules?.length) {
      this.recorder.olderRulesBefore = Math.min(turn, recording.older_rules_before ?? turn);
    }
  }

  override step(answers: readonly (Answer | null)[]): void {
    const { recording, turn, leeway, world, recorder } = this;
    if (turn >= this.firstTurn) {
      super.step(answers.map((answer, seat) => this.failures[seat] ?? answer));
      return;
    }
    if (leeway !== null && turn > 0) followRecord(recording, turn, world, leeway);
    super.step(
      recordedAnswers(recording, turn).map((recorded: Answer, seat: number): Answer => {
        const answer = answers[seat];
        if (answer?.failure) this.failures[seat] ??= answer;
        if (turn > 0 || recorded.failure !== null) return recorded;
        return answer?.failure === null ? answer : { ...recorded, lines: [this.entrants[seat].name] };
      }),
    );
    if (leeway === null || turn === 0) return;
    // Another build's frames are kept as they are, so that they verify as they did before.
    world.arbiter = null;
    moveShipsTo(recording.frames[turn], world);
    const { ships, planets } = recording.frames[turn];
    recorder?.frames.splice(turn - 1, 2, recording.frames[turn - 1], { ships, planets });
  }
}
