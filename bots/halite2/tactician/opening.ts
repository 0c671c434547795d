import { distance, MAX_THRUST, meanPosition, type Ship, WEAPON_RANGE } from "halyard/halite2";
import { attack, closeWith, findTargets } from "./attack.js";
import type { TacticianTurn } from "./parameters.js";

const STARTING_FLEET = 3;
const THREAT_RANGE: number = MAX_THRUST + WEAPON_RANGE;

/** Decides a duel's first fight. Docked ships cannot shoot, so whoever docks too near the other loses it. */
export class Opening {
  private lastNearest: Ship | undefined;

  /** True if there is such a fight, in which case every ship has its order. */
  fight(turn: TacticianTurn): boolean {
    const { myShips } = turn;
    if (turn.playerCount > 2 || turn.number > turn.parameters.openingTurns) return false;
    if (myShips.length === 0 || myShips.length > STARTING_FLEET) return false;
    const rusher = this.findRusher(turn);
    if (rusher !== null) meet(turn, rusher);
    else if (canPunishDocking(turn)) attack(turn, findTargets(turn, myShips));
    else return false;
    return true;
  }

  private findRusher(turn: TacticianTurn): Ship | null {
    // An enemy that has built a ship has settled, and undocking would only let it pull ahead.
    if (turn.enemyShips.length > STARTING_FLEET) return null;
    const home = meanPosition(turn.myShips);
    const [nearest] = turn.within(home, turn.parameters.rushRadius, { owner: "enemy", docked: false });
    const before = this.lastNearest;
    this.lastNearest = nearest;
    if (nearest === undefined) return null;
    const gap = distance(home, nearest);
    const isClosing = before !== undefined && gap < distance(home, before) - MAX_THRUST / 2;
    return isClosing || gap < 2 * THREAT_RANGE ? nearest : null;
  }
}

function meet(turn: TacticianTurn, rusher: Ship): void {
  const home = meanPosition(turn.myShips);
  // Ships that wait together all fire on the first enemy to come in range.
  const shouldWait = distance(home, rusher) > turn.parameters.rallyUntil;
  for (const ship of turn.myShips) {
    if (!ship.canMove) turn.undock(ship);
    else if (shouldWait) turn.moveTo(ship, home);
    else closeWith(turn, ship, rusher);
  }
}

function canPunishDocking(turn: TacticianTurn): boolean {
  if (!turn.myShips.every((ship: Ship): boolean => ship.canMove)) return false;
  const home = meanPosition(turn.myShips);
  return turn.within(home, turn.parameters.punishRadius, { owner: "enemy", docked: true }).length > 0;
}
