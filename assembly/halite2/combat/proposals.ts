// Random changes to the movers' moves.
import { roll } from "../../shared/dice";
import { bodyVelocityX, bodyVelocityY, bodyX, bodyY, rivalX, rivalY, targetX, targetY } from "../buffers";
import { DEGREES, MAX_THRUST } from "../limits";
import { isSafe, moveAlong, moves, setMove } from "./moves";
import { skirmish } from "./skirmish";

/** How often a ship of a group is nudged, before the group gives up. */
const NUDGES = 6;
/** Just over the width of a ship. */
const SIDE_BY_SIDE = 1.3;

function randomMove(): i32 {
  // Half are at full thrust, which is what most attacks and escapes need.
  const thrust = min(roll(2 * MAX_THRUST), MAX_THRUST);
  return thrust === 0 ? 0 : thrust * DEGREES + roll(DEGREES);
}

function nudged(move: i32): i32 {
  const thrust = min(move / DEGREES + (roll(4) + 1) / 2 - 1, MAX_THRUST);
  if (thrust <= 0) return 0;
  if (move === 0) return DEGREES + roll(DEGREES);
  const swing = 4 << roll(4);
  return thrust * DEGREES + ((move + roll(2 * swing + 1) - swing) % DEGREES);
}

/** Changes one ship's move. True if the move is safe. */
export function proposeForOne(): bool {
  const mover = roll(skirmish.moverCount);
  const kind = roll(16);
  if (kind < 1) setMove(mover, moveOnto(mover, roll(skirmish.rivalCount)));
  else if (kind < 5) setMove(mover, randomMove());
  else if (kind < 8) setMove(mover, moveBeside(mover, roll(skirmish.friendCount)));
  else setMove(mover, nudged(moves[mover]));
  return isSafe(mover);
}

/** Chance alone seldom finds a ramming. */
function moveOnto(mover: i32, rival: i32): i32 {
  return moveAlong(rivalX[rival] - bodyX[mover], rivalY[rival] - bodyY[mover]);
}

function moveBeside(mover: i32, friend: i32): i32 {
  if (friend === mover) return moveAlong(targetX[mover] - bodyX[mover], targetY[mover] - bodyY[mover]);
  const apartX = bodyX[mover] - bodyX[friend];
  const apartY = bodyY[mover] - bodyY[friend];
  const share = SIDE_BY_SIDE / max(sqrt(apartX * apartX + apartY * apartY), SIDE_BY_SIDE);
  return moveAlong(
    bodyVelocityX[friend] - apartX * (1 - share),
    bodyVelocityY[friend] - apartY * (1 - share),
  );
}

/**
 * A leader takes a new move, and the ships around it follow and close up. No change to one ship at a time
 * starts an attack or calls one off. True if the moves are safe.
 */
export function proposeForGroup(isFresh: bool): bool {
  const leader = roll(skirmish.moverCount);
  setMove(leader, isFresh ? randomMove() : nudged(moves[leader]));
  const radius = 3 << roll(4);
  const closing = roll(5) * 0.2;
  let group = 0;
  for (let mover = 0; mover < skirmish.moverCount; mover++) {
    const apartX = bodyX[leader] - bodyX[mover];
    const apartY = bodyY[leader] - bodyY[mover];
    const apart = sqrt(apartX * apartX + apartY * apartY);
    if (apart > radius) continue;
    group |= 1 << mover;
    const share = min(closing, 1 - SIDE_BY_SIDE / max(apart, SIDE_BY_SIDE));
    setMove(mover, moveAlong(bodyVelocityX[leader] + apartX * share, bodyVelocityY[leader] + apartY * share));
  }
  for (; group !== 0; group &= group - 1) if (!makeSafe(ctz(group))) return false;
  return true;
}

function makeSafe(mover: i32): bool {
  for (let nudge = 0; nudge < NUDGES; nudge++) {
    if (isSafe(mover)) return true;
    setMove(mover, nudged(moves[mover]));
  }
  return isSafe(mover);
}
