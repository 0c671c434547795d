import { FIRES_NEXT, IS_ARRIVING, MAX_SIDE, MAX_THRUST, SHIP_RADIUS } from "#wasm/halite2";
import type { Planet, Ship } from "../bodies.js";
import { WEAPON_RANGE } from "../constants.js";
import { distance } from "../geometry.js";
import { type Move, unpackMove } from "../order.js";
import { type Battlefield, guessVelocities, muster, type Unit } from "./muster.js";
import { completeTactics, type Fight, type Reply, type Tactics } from "./tactics.js";

/** From further off than this, two ships cannot come in range within a turn. */
const MEETING_RANGE: number = 2 * MAX_THRUST + WEAPON_RANGE;
/** From further off than this, two friends cannot collide. */
const BERTH: number = 2 * MAX_THRUST + 2 * SHIP_RADIUS + 0.01;
const SQUAD_SIZE = 12;
const SQUAD_RADIUS = 14;
const CLIMBS = 4;
const ALL: number = Number.POSITIVE_INFINITY;

/** Splits the ships that could meet an enemy into squads, and searches each in turn, the front first. */
export function searchFights(field: Battlefield, given: Tactics): Fight[] {
  const tactics = completeTactics(given);
  const { kernels, me, width, height } = field;
  const units = muster(field, tactics);
  // Our doomed ships stay in the way, since the enemy may dock and not fire.
  const friends = units.filter(({ owner }: Unit): boolean => owner === me);
  const rivals = units.filter(({ owner, health }: Unit): boolean => owner !== me && health > 0);
  const movers = listMovers(field, friends, rivals);
  const trials = Math.min(tactics.trials, tactics.maxTrials / movers.length);
  const total = tactics.replies.reduce((sum: number, { weight }: Reply): number => sum + weight, 0);
  const weights = tactics.replies.map(({ weight }: Reply): number => weight / total);

  return formSquads(field, movers).map((squad: Unit[]): Fight => {
    const [leader] = squad;
    const spread = distance(leader, squad[squad.length - 1]);
    const [foes] = kernels.nearby(rivals, [leader], MAX_SIDE, spread + MEETING_RANGE + 0.01);
    for (const foe of foes) guessVelocities(foe, tactics.replies);
    const { fighting, bystanders } = gatherFriends(field, friends, squad, spread);
    const armed = fighting.filter(({ traits }: Unit): boolean => (traits & FIRES_NEXT) !== 0).length;
    const { moves, gains } = kernels.fight({
      friends: [...fighting, ...bystanders],
      moverCount: squad.length,
      fightingCount: fighting.length,
      rivals: foes,
      weights,
      planets: field.planets.filter(
        (planet: Planet): boolean => distance(leader, planet) < planet.radius + spread + MAX_THRUST + 1,
      ),
      width,
      height,
      caution: tactics.caution,
      // Pairs grow faster than ships, and a crowd should not hold together ever harder.
      cohesion: tactics.cohesion / Math.sqrt(armed),
      killShare: tactics.killShare,
      climbs: CLIMBS,
      trials: Math.ceil((trials * squad.length) / CLIMBS),
      seed: field.random.integer(2 ** 31),
    });
    const adopt = (unit: Unit, index: number): Move => {
      unit.move = moves[index];
      return unpackMove(unit.ship as Ship, unit.move);
    };
    return { moves: squad.map(adopt), gains: Array.from(gains) };
  });
}

function listMovers({ kernels }: Battlefield, friends: readonly Unit[], rivals: readonly Unit[]): Unit[] {
  const free = friends.filter(({ isFree, health }: Unit): boolean => isFree && health > 0);
  const gaps = new Map<Unit, number>();
  kernels.nearby(rivals, free, 1, MEETING_RANGE).forEach(([nearest]: Unit[], index: number): void => {
    if (nearest !== undefined) gaps.set(free[index], distance(free[index], nearest));
  });
  return [...gaps.keys()].sort(
    (first: Unit, second: Unit): number => (gaps.get(first) as number) - (gaps.get(second) as number),
  );
}

/** Each squad is a leader and then the others, by their distance from it. */
function formSquads({ kernels }: Battlefield, movers: readonly Unit[]): Unit[][] {
  const waiting = new Set(movers);
  const squads: Unit[][] = [];
  for (const leader of waiting) {
    const [near] = kernels.nearby(movers, [leader], ALL, SQUAD_RADIUS);
    const followers = near.filter((unit: Unit): boolean => waiting.has(unit));
    const squad = [leader, ...followers.slice(0, SQUAD_SIZE - 1)];
    for (const unit of squad) waiting.delete(unit);
    squads.push(squad);
  }
  return squads;
}

function gatherFriends(
  { kernels }: Battlefield,
  friends: readonly Unit[],
  squad: readonly Unit[],
  spread: number,
): { fighting: Unit[]; bystanders: Unit[] } {
  const [leader] = squad;
  const fighting = [...squad];
  const bystanders: Unit[] = [];
  for (const unit of kernels.nearby(friends, [leader], ALL, spread + MEETING_RANGE + MAX_THRUST)[0]) {
    if (squad.includes(unit)) continue;
    // An arrival that fights is in the way too, which keeps its spawn point free.
    if (fighting.length < MAX_SIDE && unit.health > 0) fighting.push(unit);
    else if (distance(leader, unit) < spread + BERTH && (unit.traits & IS_ARRIVING) === 0)
      bystanders.push(unit);
  }
  return { fighting, bystanders };
}
