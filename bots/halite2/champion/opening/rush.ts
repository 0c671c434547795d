import {
  DOCK_TURNS,
  distance,
  MAX_THRUST,
  meanPosition,
  type Point,
  type Ship,
  WEAPON_DAMAGE,
  WEAPON_RANGE,
} from "halyard/halite2";
import { targetOf } from "../combat/surroundings.js";
import type { ChampionTurn } from "../parameters.js";
import type { Spawn } from "../spawns.js";
import type { TieBreak } from "./tie-break.js";

/** What the nearest opponent's first ships mean for ours. */
export type Rush =
  /** Business as usual, but for `reserve` ships that must not dock. */
  | { readonly stance: "settle"; readonly reserve: number }
  | { readonly stance: "undock" | "evade" | "attack"; readonly enemy: Ship };

const PEACE: Rush = { stance: "settle", reserve: 0 };

export function findRush(
  turn: ChampionTurn,
  spawns: readonly Spawn[],
  courseOf: (ship: Ship) => Point,
  tieBreak: TieBreak,
): Rush {
  const { myShips, parameters } = turn;
  if (myShips.length > parameters.smallFleet) return PEACE;
  const home = meanPosition(myShips);
  const [nearest] = turn.nearest(home, 1, { owner: "enemy", kind: "ship" });
  if (nearest === undefined) return PEACE;
  const { owner } = nearest;
  const fleet = turn.nearest(home, parameters.smallFleet + 1, { owner, kind: "ship" });
  if (fleet.length > parameters.smallFleet) return PEACE;
  const [enemy] = fleet;
  const fighters = myShips.filter(({ canMove }: Ship): boolean => canMove).length;
  const rushers = (horizon: number): Ship[] =>
    fleet.filter((ship: Ship): boolean => isComing(turn, ship, courseOf(ship), horizon));
  const turnsLeft = (distance(home, enemy) - WEAPON_RANGE) / MAX_THRUST;
  const newShips = spawns.filter(
    (spawn: Spawn): boolean => spawn.owner === turn.me && spawn.turns <= turnsLeft,
  );
  const reserve = defendersFor(turn, rushers(parameters.rushHorizon)) - newShips.length;

  if (fighters < myShips.length) {
    // One ship built wins a stand-off, and is worth a few volleys taken while undocking.
    const spare = turnsLeft - newShips[0]?.turns;
    const isWorthWaiting =
      spare >= Math.max(parameters.undockLead, DOCK_TURNS - parameters.mostExposure) &&
      !tieBreak.hasBuiltMore(turn, owner);
    const isOverrun = rushers(parameters.undockHorizon).length > fighters + newShips.length;
    return isOverrun && !isWorthWaiting ? { stance: "undock", enemy } : { stance: "settle", reserve };
  }
  const miner = fleet.find(({ canMove }: Ship): boolean => !canMove);
  const isPinned = reserve >= fighters;
  if (miner !== undefined && turn.playerCount === 2 && fleet.length <= fighters) {
    if (isPinned || distance(home, miner) < parameters.punishRadius)
      return { stance: "attack", enemy: miner };
  }
  // From afar, a ship on its way to a planet looks like a rusher, and flight would give up the map.
  if (!isPinned || distance(home, enemy) > parameters.evadeHorizon) return { stance: "settle", reserve };
  const lead = tieBreak.lead(turn, owner);
  const mustAttack = lead < 0 || (lead === 0 && turn.number >= parameters.patience);
  return { stance: mustAttack ? "attack" : "evade", enemy: miner ?? enemy };
}

/** How many ships must stay undocked: one for each rusher, and enough to outlast them. */
function defendersFor(turn: ChampionTurn, rushers: readonly Ship[]): number {
  const volleysToKill = ({ health }: Ship): number => Math.ceil(health / WEAPON_DAMAGE);
  const ours = turn.myShips.filter(({ canMove }: Ship): boolean => canMove).map(volleysToKill);
  let lacking = 0;
  for (const rusher of rushers) lacking += turn.parameters.reserveMargin * volleysToKill(rusher);
  let count = 0;
  for (const volleys of ours.sort((first, second) => second - first)) {
    if (lacking > 0) count++;
    lacking -= volleys;
  }
  return Math.max(count, rushers.length);
}

function isComing(turn: ChampionTurn, ship: Ship, course: Point, horizon: number): boolean {
  const { rushAlarm, rushSpeed } = turn.parameters;
  const target = targetOf(turn, ship);
  const gap = distance(ship, target);
  const closing = ((target.x - ship.x) * course.x + (target.y - ship.y) * course.y) / gap;
  return ship.canMove && (gap < rushAlarm || (gap < horizon && closing > rushSpeed * MAX_THRUST));
}
