import type { Accident, Difference } from "../../../core/replay.js";
import { LADDER, MODERN, type Profile } from "../rules/imitation/profiles.js";
import { Vector } from "../rules/imitation/vector.js";
import { AT_REST, Velocity } from "../rules/velocity.js";
import type { World } from "../rules/world.js";
import { compare, compareEvents, compareFrames } from "./check/compare.js";
import { Leeway } from "./check/leeway.js";
import { isFromOlderEngine, OLDER_CAUSE, type OlderRule, possibleRules } from "./check/older-rules.js";
import { compareOutcomes } from "./check/outcomes.js";
import { RecordArbiter } from "./check/record-arbiter.js";
import { Testimony } from "./check/testimony.js";
import type { Frame, Recording } from "./format.js";
import type { Recorder } from "./recorder.js";
import { recordedAnswers, restart } from "./reenact.js";

export interface Verdict {
  /** The profile under which the game plays bit for bit as recorded, or else does so for longest. */
  readonly profile: Profile;
  /** Null if the game was played without leeway. */
  readonly olderRules: readonly OlderRule[] | null;
  readonly difference: Difference | null;
  readonly accidents: readonly Accident[];
}

/** A replay does not say which build of the engine made it, so each known one is tried. */
export function verifyExactly(recording: Recording): Verdict {
  const under = (profile: Profile): Verdict => {
    return {
      profile,
      olderRules: null,
      difference: firstDifference(recording, profile, null),
      accidents: [],
    };
  };
  const modern = under(MODERN);
  return modern.difference === null ? modern : furthest(modern, under(LADDER));
}

/** A game that no known build plays exactly is played again, with leeway for what builds do differently. */
export function verify(recording: Recording, exact: Verdict): Verdict {
  if (exact.difference === null) return exact;
  const { profile } = exact;
  const attempts: Verdict[] = [];
  for (const olderRules of possibleRules(recording)) {
    const leeway = new Leeway(recording, olderRules, exact.difference.turn);
    const difference = firstDifference(recording, profile, leeway);
    attempts.push({ profile, olderRules, difference, accidents: leeway.accidents() });
    if (difference === null) break;
  }
  const verdict = [...attempts, exact].reduce(furthest);
  if (verdict.difference === null || !isFromOlderEngine(recording)) return verdict;
  return { ...verdict, difference: { ...verdict.difference, likelyCause: OLDER_CAUSE } };
}

function furthest(first: Verdict, second: Verdict): Verdict {
  const reach = ({ difference }: Verdict): number => difference?.turn ?? Number.POSITIVE_INFINITY;
  return reach(second) > reach(first) ? second : first;
}

function firstDifference(recording: Recording, profile: Profile, leeway: Leeway | null): Difference | null {
  const match = restart(recording, profile, true);
  const { sites, frames } = match.recorder as Recorder;
  let mismatch = compare(["planet"], recording.planets, sites);
  for (let turn = 0; ; turn++) {
    const before: Frame | undefined = recording.frames[turn - 1];
    const after: Frame | undefined = recording.frames[turn];
    if (leeway !== null && before !== undefined) {
      followRecord(recording, turn, match.world, leeway);
    }
    match.step(recordedAnswers(recording, turn));
    if (after !== undefined) mismatch ??= compareFrames(after, frames[turn], leeway);
    if (before !== undefined) mismatch ??= compareEvents(before, frames[turn - 1], leeway);
    mismatch ??= compare(["game over"], turn === recording.moves.length, match.isOver);
    if (match.isOver) mismatch ??= compareOutcomes(recording, Object.values(match.stats()), leeway);
    if (mismatch !== null) return { turn, ...mismatch };
    leeway?.endTurn();
    if (match.isOver) return null;
  }
}

/** Has the coming turn decided as the record has it, wherever builds differ. */
export function followRecord({ frames }: Recording, turn: number, world: World, leeway: Leeway): void {
  const before = frames[turn - 1];
  leeway.turn = turn;
  moveShipsTo(before, world);
  world.arbiter = new RecordArbiter(
    world,
    new Testimony(before.events ?? [], frames[turn] ?? before),
    leeway,
  );
}

/** The rest of the frame has been found equal. A coordinate that is equal too keeps the low bits that the file lacks. */
export function moveShipsTo(frame: Frame, world: World): void {
  for (const ship of world.ships) {
    const { x, y, vel_x, vel_y } = frame.ships[ship.owner][ship.id];
    if (ship.position.x !== x) Object.assign(ship.position, { x, xLow: 0 });
    if (ship.position.y !== y) Object.assign(ship.position, { y, yLow: 0 });
    if (ship.velocity.x === vel_x && ship.velocity.y === vel_y) continue;
    ship.velocity = vel_x === 0 && vel_y === 0 ? AT_REST : new Velocity(new Vector(vel_x, vel_y));
  }
}
