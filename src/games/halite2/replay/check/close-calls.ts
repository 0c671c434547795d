import { UNDOCKED } from "../../protocol/message.js";
import type { Body, Ship } from "../../rules/bodies.js";
import { contactTime, leavingTime, NO_CONTACT, TICKS_PER_TURN, toTick } from "../../rules/contact.js";
import type { Timer } from "../../rules/find-events.js";
import { roughDistance } from "../../rules/geometry.js";
import type { World } from "../../rules/world.js";
import type { Leeway } from "./leeway.js";
import type { Testimony } from "./testimony.js";

/** Times contacts by the rules. Only where the last bits of a position would decide does it go by the record. */
export class CloseCalls implements Timer {
  constructor(
    private readonly testimony: Testimony,
    private readonly leeway: Leeway,
  ) {}

  contactTime(ship: Ship, other: Body, range: number): number {
    const { margin, olderRules } = this.leeway;
    const isOlder = range > 0 && olderRules.includes("older weapon range");
    const reach = ship.radius + other.radius + range;
    const path = pathOf(ship, other);
    const [wide, narrow] = [margin, -margin].map((extra: number): number =>
      isOlder ? olderAttackTime(ship, other, range + extra) : entryTime(path, reach + extra),
    );
    const seen = this.recordedTimes(ship, other, range);
    const isPossible = (time: number): boolean =>
      time === wide || time === narrow || this.isAt(distanceAt(path, time) - reach, path.speed, time);
    // One that left no trace is put off as long as it can be, by when it may have had nothing left to do.
    const latest = wide === NO_CONTACT || narrow === NO_CONTACT ? NO_CONTACT : Math.max(wide, narrow);
    const time = wide === narrow ? wide : (seen.find(isPossible) ?? latest);
    if (wide === narrow && !isOlder) return time;
    const usual = contactTime(ship, other, range);
    if (time !== usual && (seen.includes(time) || this.wouldShow(ship, other, range, usual))) {
      this.leeway.note(wide === narrow ? "older weapon range" : "close call");
    }
    return time;
  }

  leavingTime(world: World, ship: Ship): number {
    const { position, velocity } = ship;
    const insideAt = (time: number): number => {
      const [x, y] = [position.x + time * velocity.x, position.y + time * velocity.y];
      return Math.min(x, y, world.width - x, world.height - y);
    };
    const usual = leavingTime(world, ship);
    if (insideAt(1) > this.leeway.margin) return usual;
    const death = this.testimony.deathOf(ship)?.time;
    const unseen = insideAt(1) < -this.leeway.margin ? usual : NO_CONTACT;
    const time = death !== undefined && this.isAt(insideAt(death), velocity.speed, death) ? death : unseen;
    if (time !== usual) this.leeway.note("close call");
    return time;
  }

  /** Whether `time` is a tick of the turn, within which something that is `gap` from a limit can be on it. */
  private isAt(gap: number, speed: number, time: number): boolean {
    const isTick = time >= 0 && time <= 1 && toTick(time) === time;
    return isTick && Math.abs(gap) <= this.leeway.margin + speed / (2 * TICKS_PER_TURN);
  }

  private recordedTimes(ship: Ship, other: Body, range: number): number[] {
    const { testimony } = this;
    if (range > 0) {
      return [testimony.shotTime(ship, other), testimony.shotTime(other, ship)].filter(
        (time) => time !== undefined,
      );
    }
    const death = testimony.deathOf(ship)?.time;
    const isShared = other.type === "planet" || testimony.deathOf(other)?.time === death;
    return death !== undefined && isShared ? [death] : [];
  }

  private wouldShow(ship: Ship, other: Body, range: number, time: number): boolean {
    const isBefore = (event?: { readonly time: number }): boolean => event !== undefined && event.time < time;
    const canFire = (body: Body): boolean =>
      body.type === "ship" && body.status === UNDOCKED && !isBefore(this.testimony.volleyOf(body));
    const isGone = (body: Body): boolean => isBefore(this.testimony.deathOf(body));
    const pair = [ship, other];
    return time !== NO_CONTACT && !pair.some(isGone) && (range === 0 || pair.some(canFire));
  }
}

/** One body's straight course as the other sees it. */
interface Path {
  readonly speed: number;
  /** How far it has to go to its closest approach, and how near that is. */
  readonly along: number;
  readonly across: number;
}

function pathOf(ship: Ship, other: Body): Path {
  const [dx, dy] = [other.position.x - ship.position.x, other.position.y - ship.position.y];
  const [vx, vy] = [ship.velocity.x - other.velocity.x, ship.velocity.y - other.velocity.y];
  const speed = Math.hypot(vx, vy);
  if (speed === 0) return { speed, along: 0, across: Math.hypot(dx, dy) };
  return { speed, along: (dx * vx + dy * vy) / speed, across: (dx * vy - dy * vx) / speed };
}

function distanceAt({ speed, along, across }: Path, time: number): number {
  return Math.hypot(along - speed * time, across);
}

/** When the path enters (side -1) or leaves (side 1) a circle, if in this turn. */
function crossingTime({ speed, along, across }: Path, reach: number, side: number): number {
  if (speed === 0 || Math.abs(across) > reach) return NO_CONTACT;
  const time = (along + side * Math.sqrt(reach * reach - across * across)) / speed;
  return time >= 0 && time <= 1 ? toTick(time) : NO_CONTACT;
}

function entryTime(path: Path, reach: number): number {
  return distanceAt(path, 0) <= reach ? 0 : crossingTime(path, reach, -1);
}

/** Ships had to start within their speeds and the range, centre to centre. Those that drew out of range fired as they left. */
function olderAttackTime(ship: Ship, other: Body, range: number): number {
  const distance = roughDistance(ship.position, other.position);
  if (distance > ship.velocity.speed + other.velocity.speed + range) return NO_CONTACT;
  const [path, reach] = [pathOf(ship, other), ship.radius + other.radius + range];
  return distance > reach ? crossingTime(path, reach, -1) : Math.max(0, crossingTime(path, reach, 1));
}
