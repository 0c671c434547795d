import type { Match, Standing } from "../../../core/match.js";
import type {
  Accident,
  Difference,
  Exchange,
  GameEvent,
  Replay,
  ResumeOptions,
} from "../../../core/replay.js";
import type { Halite2Message } from "../protocol/message.js";
import { eventsOf, standingsOf } from "./events.js";
import { exactExchanges, exchangesFromFrames } from "./exchanges.js";
import type { Recording } from "./format.js";
import { readRecording } from "./read-recording.js";
import { resume } from "./resume.js";
import { type Verdict, verify, verifyExactly } from "./verify.js";

export interface Halite2Replay extends Replay<Halite2Message> {
  readonly recording: Recording;
}

export function openReplay(document: unknown): Halite2Replay {
  const recording = readRecording(document);
  let exact: Verdict | undefined;
  let verdict: Verdict | undefined;
  const judgeExactly = (): Verdict => {
    exact ??= verifyExactly(recording);
    return exact;
  };
  const judge = (): Verdict => {
    verdict ??= verify(recording, judgeExactly());
    return verdict;
  };
  return {
    recording,
    players: recording.player_names.map((name: string, id: number): Replay["players"][0] => ({ id, name })),
    turnCount: recording.moves.length,
    verify: (): Difference | null => judge().difference,
    accidents: (): readonly Accident[] => judge().accidents,
    standings: (): Standing[] => standingsOf(recording),
    events: (): Iterable<GameEvent> => eventsOf(recording),
    resume: (options: ResumeOptions): Match<Halite2Message> =>
      resume(
        recording,
        options,
        (turn: number): Verdict =>
          (judgeExactly().difference?.turn ?? turn) >= turn ? judgeExactly() : judge(),
      ),
    exchanges(seat: number): Iterable<Exchange<Halite2Message>> {
      const { profile, difference } = judgeExactly();
      return difference === null
        ? exactExchanges(recording, profile, seat)
        : exchangesFromFrames(recording, seat);
    },
  };
}
