import type { Bodies, Body, Planet, Ship } from "./bodies.js";

/** Which bodies a query looks at. What is left out does not restrict it. */
export interface Filter {
  readonly kind?: "ship" | "planet";
  /** `none` is the unowned planets, and a number is that player. */
  readonly owner?: "me" | "enemy" | "none" | number;
  /** Ships that hold a docking spot, or ships that do not. No planet passes either. */
  readonly docked?: boolean;
}

/** The type of body that passes a filter. */
export type Filtered<Chosen extends Filter> = Chosen extends { kind: "ship" } | { docked: boolean }
  ? Ship
  : Chosen extends { kind: "planet" } | { owner: "none" }
    ? Planet
    : Body;

const OWNER_NAMES: readonly Filter["owner"][] = ["me", "enemy", "none"];

interface Selection extends Filter {
  readonly bodies: readonly Body[];
}

/** Gives the same list whenever it is given the same filter, so that the kernels index it only once. */
export class Selections {
  /** These two are picked out once, so that a filter for either side goes through only its ships. */
  readonly myShips: readonly Ship[];
  readonly enemyShips: readonly Ship[];
  private readonly all: Bodies;
  private readonly me: number;
  private readonly known: Selection[] = [];

  constructor(all: Bodies, me: number) {
    this.myShips = selectShips(all.ships, me, "me");
    this.enemyShips = selectShips(all.ships, me, "enemy");
    this.all = all;
    this.me = me;
  }

  passing({ kind, owner, docked }: Filter): readonly Body[] {
    for (const known of this.known) {
      if (known.kind === kind && known.owner === owner && known.docked === docked) return known.bodies;
    }
    const ships = owner === "me" ? this.myShips : owner === "enemy" ? this.enemyShips : this.all.ships;
    const bodies = select(ships, this.all.planets, this.me, { kind, owner, docked });
    this.known.push({ kind, owner, docked, bodies });
    return bodies;
  }
}

function select(
  ships: readonly Ship[],
  planets: readonly Planet[],
  me: number,
  { kind, owner, docked }: Filter,
): Body[] {
  if (kind !== undefined && kind !== "ship" && kind !== "planet") {
    throw new RangeError(`expected the kind "ship" or "planet", but got ${kind}`);
  }
  if (owner !== undefined && !OWNER_NAMES.includes(owner) && !Number.isInteger(owner)) {
    throw new RangeError(`expected the owner "me", "enemy", "none" or a player's number, but got ${owner}`);
  }
  const kept: Body[] = kind === "planet" ? [] : selectShips(ships, me, owner, docked);
  return kind === "ship" || docked !== undefined ? kept : kept.concat(selectPlanets(planets, me, owner));
}

/** A copy is thinned in place, since `filter` regrows its result many times. */
function selectShips(ships: readonly Ship[], me: number, owner: Filter["owner"], docked?: boolean): Ship[] {
  if (owner === "none") return [];
  const player = typeof owner === "number" ? owner : me;
  const takesPlayer = owner !== "enemy";
  const takesOthers = owner === "enemy" || owner === undefined;
  const takesDocked = docked === undefined || docked === true;
  const takesUndocked = docked === undefined || docked === false;
  const kept = ships.slice();
  let count = 0;
  for (let index = 0; index < ships.length; index++) {
    const ship = ships[index];
    if (ship.owner === player ? !takesPlayer : !takesOthers) continue;
    if (ship.status === "undocked" ? takesUndocked : takesDocked) kept[count++] = ship;
  }
  kept.length = count;
  return kept;
}

export function selectPlanets(planets: readonly Planet[], me: number, owner: Filter["owner"]): Planet[] {
  return planets.filter((planet: Planet): boolean => {
    const name = planet.owner === null ? "none" : planet.owner === me ? "me" : "enemy";
    return owner === undefined || owner === name || owner === planet.owner;
  });
}
