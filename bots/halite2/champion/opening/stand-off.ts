import {
  approachPoint,
  distance,
  MAX_THRUST,
  meanPosition,
  type Point,
  pointAt,
  type Ship,
} from "halyard/halite2";
import { REACH } from "../combat/surroundings.js";
import type { ChampionTurn } from "../parameters.js";
import type { Rush } from "./rush.js";

/** Out of the enemy's reach, for every ship of a tight group. */
const SAFE_DISTANCE: number = REACH + 2;

/** Moves the first ships as one group. */
export function meetRush(turn: ChampionTurn, { stance, enemy }: Extract<Rush, { enemy: Ship }>): void {
  const miners = turn.myShips.filter(({ canMove }: Ship): boolean => !canMove);
  const home = meanPosition(stance === "undock" ? miners : turn.myShips);
  let goal = home;
  if (stance === "attack") goal = approachPoint(home, enemy, turn.parameters.raidGap);
  if (stance === "evade") goal = retreatPoint(turn, home);
  for (const ship of turn.myShips) {
    if (!ship.canMove) turn.undock(ship);
    else turn.moveTo(ship, goal);
  }
}

/** A place one move away that no enemy can reach, with room to give more ground. */
function retreatPoint(turn: ChampionTurn, home: Point): Point {
  const { ampleRoom, evadeDangerCost } = turn.parameters;
  let best = home;
  let most = Number.NEGATIVE_INFINITY;
  for (let angle = 0; angle < 360; angle += 10) {
    const place = pointAt(home, angle, MAX_THRUST);
    const beyond = pointAt(home, angle, 2 * MAX_THRUST);
    const [enemy] = turn.nearest(place, 1, { owner: "enemy", kind: "ship" });
    const gap = distance(place, enemy);
    const score =
      Math.min(roomAt(turn, place), roomAt(turn, beyond), ampleRoom) -
      evadeDangerCost * Math.max(SAFE_DISTANCE - gap, 0);
    if (score > most) [best, most] = [place, score];
  }
  return best;
}

function roomAt({ width, height, planets, parameters }: ChampionTurn, place: Point): number {
  let room = Math.min(place.x, place.y, width - place.x, height - place.y) - parameters.edgeMargin;
  for (const planet of planets) room = Math.min(room, distance(place, planet) - planet.radius);
  return room;
}
