import { UNDOCKED } from "../protocol/message.js";
import type { TurnEvent } from "./bodies.js";
import { type Body, isAlive, type Ship } from "./bodies.js";
import { destroy, hurt, Volley } from "./damage.js";
import { inHashOrder } from "./imitation/hash-table.js";
import type { World } from "./world.js";

interface Aim {
  readonly shooter: Ship;
  readonly targets: Ship[];
}

/** Takes the events, earliest first, in groups of equal time. */
export function resolveEvents(world: World, events: readonly TurnEvent[]): void {
  for (let next = 0; next < events.length; ) {
    const { time } = events[next];
    const group: TurnEvent[] = [];
    for (; next < events.length && events[next].time === time; next++) {
      if (isAlive(events[next].ship) && isAlive(events[next].other)) group.push(events[next]);
    }
    resolveGroup(world, group, time);
  }
}

function resolveGroup(world: World, group: readonly TurnEvent[], time: number): void {
  let aims: Map<Ship, Aim> | undefined;
  const takeAim = (shooter: Ship, target: Ship): void => {
    if (!isAlive(shooter) || shooter.cooldown > 0 || shooter.status !== UNDOCKED) return;
    aims ??= new Map();
    const aim = aims.get(shooter);
    if (aim === undefined) aims.set(shooter, { shooter, targets: [target] });
    else aim.targets.push(target);
  };
  for (const { kind, ship, other } of group) {
    if (kind === "leaving") destroy(world, ship, time);
    else if (kind === "collision") collide(world, ship, other, time);
    else if (other.type === "ship") {
      takeAim(ship, other);
      takeAim(other, ship);
    }
  }
  if (aims !== undefined) exchangeFire(world, [...aims.values()], time);
}

function collide(world: World, ship: Ship, other: Body, time: number): void {
  const damage = other.type === "ship" ? other.health : Math.min(ship.health, other.health);
  if (other.owner !== null && other.owner !== ship.owner) {
    world.players[ship.owner].dealt += damage;
    if (other.type === "ship") world.players[other.owner].dealt += ship.health;
  }
  destroy(world, ship, time);
  hurt(world, other, damage, time);
}

/** A ship that has taken aim fires, even if it has since died in the same instant. */
function exchangeFire(world: World, aims: readonly Aim[], time: number): void {
  const volley = new Volley(world);
  for (const { shooter, targets } of inHashOrder(aims, world.profile, shooterKey)) {
    world.witness?.attacked(shooter, targets, time);
    world.players[shooter.owner].dealt += world.constants.WEAPON_DAMAGE;
    volley.fire(shooter, targets);
  }
  volley.land(time);
}

function shooterKey({ shooter }: Aim): number {
  return shooter.key;
}
