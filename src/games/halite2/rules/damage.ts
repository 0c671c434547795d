import { UNDOCKED } from "../protocol/message.js";
import { type Body, idOf, isAlive, type Planet, type Ship } from "./bodies.js";
import { toUint16 } from "./constants.js";
import { exactDistance, isWithinBySquares } from "./geometry.js";
import { Extended } from "./imitation/extended.js";
import { inHashOrder } from "./imitation/hash-table.js";
import type { World } from "./world.js";

const FATAL_DAMAGE = 65535;

export function hurt(world: World, body: Body, damage: number, time: number): void {
  if (damage < body.health) body.health -= damage;
  else destroy(world, body, time);
}

export function destroy(world: World, body: Body, time: number): void {
  if (!isAlive(body)) return;
  body.health = 0;
  world.witness?.destroyed(body, time);
  if (body.type === "planet") explode(world, body, time);
  else wreck(world, body);
}

function wreck(world: World, ship: Ship): void {
  world.players[ship.owner].hasWrecks = true;
  if (ship.status !== UNDOCKED) world.planets[ship.planetId].detach(ship);
}

/** Ships are caught where they began the turn. */
function explode(world: World, planet: Planet, time: number): void {
  for (const ship of planet.attached) ship.castOff();
  planet.attached = [];
  const depth = Math.max(planet.radius, world.constants.DOCK_RADIUS);
  const caught = [...world.planets, ...world.ships].filter(
    (body: Body): boolean =>
      isAlive(body) && isWithinBySquares(planet.position, body.position, planet.radius + depth + body.radius),
  );
  for (const body of caught) hurt(world, body, blastDamage(world, planet, body, depth), time);
}

function blastDamage(world: World, planet: Planet, body: Body, depth: number): number {
  const toHull = Extended.of(exactDistance(planet.position, body.position), -body.radius).toDouble();
  if (toHull < planet.radius) return FATAL_DAMAGE;
  const atRim = 0.5 * world.constants.MAX_SHIP_HEALTH;
  const atCrust = 5 * world.constants.MAX_SHIP_HEALTH;
  const outwards = (toHull - planet.radius) / depth;
  return toUint16(atRim + (1 - outwards) * (atCrust - atRim));
}

/** Shots that land together. Each ship's shares are summed, and only then is the fraction dropped. */
export class Volley {
  private readonly pending: Map<Ship, number> = new Map();

  constructor(private readonly world: World) {}

  fire(shooter: Ship, targets: readonly Ship[]): void {
    const { WEAPON_COOLDOWN, WEAPON_DAMAGE } = this.world.constants;
    shooter.cooldown = WEAPON_COOLDOWN;
    const share = WEAPON_DAMAGE / targets.length;
    for (const target of targets) this.pending.set(target, (this.pending.get(target) ?? 0) + share);
  }

  land(time: number): void {
    const { world, pending } = this;
    const byOwner: Ship[][] = [];
    for (const ship of pending.keys()) {
      byOwner[ship.owner] ??= [];
      byOwner[ship.owner].push(ship);
    }
    byOwner.forEach((victims: Ship[]): void => {
      for (const ship of inHashOrder(victims, world.profile, idOf)) {
        const sum = pending.get(ship) ?? 0;
        hurt(world, ship, toUint16(world.arbiter?.volleyDamage(ship, time, sum) ?? sum), time);
      }
    });
  }
}
