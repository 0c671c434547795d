import type { Difference } from "../../../core/replay.js";
import { LADDER, MODERN, type Profile } from "../rules/imitation/profiles.js";
import type { Frame, Recording } from "./format.js";
import type { Recorder } from "./recorder.js";
import { recordedAnswers, restart } from "./reenact.js";

const MAX_QUOTED_CHARACTERS = 200;

export interface Verdict {
  /** The profile under which the game plays as recorded, or else stays so for longest. */
  readonly profile: Profile;
  readonly difference: Difference | null;
}

/** A replay does not say which build of the engine made it, so each is tried. */
export function verify(recording: Recording): Verdict {
  const modern = firstDifference(recording, MODERN);
  if (modern === null) return { profile: MODERN, difference: null };
  const ladder = firstDifference(recording, LADDER);
  const isLadder = ladder === null || ladder.turn > modern.turn;
  return isLadder ? { profile: LADDER, difference: ladder } : { profile: MODERN, difference: modern };
}

function firstDifference(recording: Recording, profile: Profile): Difference | null {
  const match = restart(recording, profile, true);
  const { sites, frames } = match.recorder as Recorder;
  const lastTurn = recording.moves.length;
  let mismatch = compare(["planet"], recording.planets, sites);
  for (let turn = 0; ; turn++) {
    match.step(recordedAnswers(recording, turn));
    if (turn < recording.frames.length) mismatch ??= compareFrames(recording.frames[turn], frames[turn]);
    if (turn > 0) mismatch ??= compare(["event"], recording.frames[turn - 1].events, frames[turn - 1].events);
    mismatch ??= compare(["game over"], turn === lastTurn, match.isOver);
    if (match.isOver) mismatch ??= compareOutcomes(recording, match.stats());
    if (mismatch !== null) return { turn, ...mismatch };
    if (match.isOver) return null;
  }
}

type Mismatch = Omit<Difference, "turn">;

function compareFrames(recorded: Frame, computed: Frame): Mismatch | null {
  for (const player of Object.keys({ ...recorded.ships, ...computed.ships })) {
    const mismatch = compare(["ship"], recorded.ships[player] ?? {}, computed.ships[player] ?? {});
    if (mismatch !== null) return mismatch;
  }
  return compare(["planet"], recorded.planets ?? {}, computed.planets ?? {});
}

/** Response times cannot be played again, and the recording leaves them out. */
function compareOutcomes({ stats }: Recording, computed: Recording["stats"]): Mismatch | null {
  for (const [player, outcome] of Object.entries(computed)) {
    const mismatch = compare(["player", player], { ...outcome, ...stats[player] }, outcome);
    if (mismatch !== null) return mismatch;
  }
  return null;
}

/** `path` is a stack of the keys that lead here. */
function compare(path: string[], recorded: unknown, computed: unknown): Mismatch | null {
  if (recorded === computed) return null;
  if (!isTable(recorded) || !isTable(computed)) {
    return { subject: path.join(" "), recorded: quote(recorded), computed: quote(computed) };
  }
  const unrecorded = Object.keys(computed).filter((key: string): boolean => !(key in recorded));
  for (const key of [...Object.keys(recorded), ...unrecorded]) {
    path.push(key);
    const mismatch = compare(path, recorded[key], computed[key]);
    if (mismatch !== null) return mismatch;
    path.pop();
  }
  return null;
}

function isTable(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

function quote(value: unknown): string {
  return JSON.stringify(value)?.slice(0, MAX_QUOTED_CHARACTERS) ?? "nothing";
}
