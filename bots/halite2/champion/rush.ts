import { approachPoint, distance, MAX_THRUST, type Point, type Ship } from "halyard/halite2";
import type { ChampionTurn } from "./parameters.js";
import type { Spawn } from "./spawns.js";
import { meanPosition } from "./vectors.js";

/** With more ships than this on either side, losing a few no longer loses the game. */
const SMALL_FLEET = 5;
/** Enemies this near are a threat whichever way they fly. */
const CLOSE_BY = 40;

/** What the nearest opponent's first ships mean for ours. */
export interface Rush {
  /** How many of our ships must not dock. */
  readonly reserve: number;
  /** The enemy that all our ships must go for, if there is one. */
  readonly target: Ship | null;
}

const PEACE: Rush = { reserve: 0, target: null };

export function findRush(
  turn: ChampionTurn,
  spawns: readonly Spawn[],
  courseOf: (ship: Ship) => Point,
): Rush {
  const { myShips, parameters } = turn;
  if (myShips.length > SMALL_FLEET) return PEACE;
  const home = meanPosition(myShips);
  const [{ owner }] = turn.nearest(home, 1, { owner: "enemy", kind: "ship" });
  const fleet = turn.nearest(home, SMALL_FLEET + 1, { owner, kind: "ship" });
  if (fleet.length > SMALL_FLEET) return PEACE;
  const fighters = myShips.filter(({ canMove }: Ship): boolean => canMove).length;
  const rushers = (horizon: number): Ship[] =>
    fleet.filter((ship: Ship): boolean => isComing(turn, ship, courseOf(ship), horizon));
  const turnsLeft = distance(home, fleet[0]) / MAX_THRUST;
  const recruits = spawns.filter(
    (spawn: Spawn): boolean => spawn.owner === turn.me && spawn.turns <= turnsLeft,
  ).length;
  const reserve = rushers(parameters.rushHorizon).length - recruits;
  if (fighters < myShips.length) {
    const pressing = rushers(parameters.undockHorizon);
    return { reserve, target: pressing.length > fighters + recruits ? pressing[0] : null };
  }
  const miner = fleet.find(({ canMove }: Ship): boolean => !canMove);
  const canPunish =
    miner !== undefined &&
    turn.playerCount === 2 &&
    fleet.length <= fighters &&
    distance(home, miner) < parameters.punishRadius;
  if (canPunish) return { reserve, target: miner };
  return { reserve, target: reserve >= fighters ? (miner ?? fleet[0]) : null };
}

function isComing(turn: ChampionTurn, ship: Ship, course: Point, horizon: number): boolean {
  const [prey] = turn.nearest(ship, 1, { owner: "me", kind: "ship" });
  const gap = distance(ship, prey);
  const closing = ((prey.x - ship.x) * course.x + (prey.y - ship.y) * course.y) / gap;
  return ship.canMove && (gap < CLOSE_BY || (gap < horizon && closing > 0.8 * MAX_THRUST));
}

/** Undocks, gathers, and closes with the enemy once every ship can fire. */
export function meetRush(turn: ChampionTurn, target: Ship): void {
  const miners = turn.myShips.filter(({ canMove }: Ship): boolean => !canMove);
  const goal =
    miners.length > 0
      ? meanPosition(miners)
      : approachPoint(meanPosition(turn.myShips), target, turn.parameters.raidGap);
  for (const ship of turn.myShips) {
    if (ship.canMove) turn.moveTo(ship, goal);
    else turn.undock(ship);
  }
}
