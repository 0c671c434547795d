import { Random } from "../../../../core/random.js";
import type { Arbiter, DockingRequest, RoomTest } from "../../rules/arbiter.js";
import type { Body, Planet, Ship, TurnEvent } from "../../rules/bodies.js";
import { findEvents } from "../../rules/find-events.js";
import { DOUBT, roughDistance } from "../../rules/geometry.js";
import { inEngineOrder } from "../../rules/imitation/event-order.js";
import { Vector } from "../../rules/imitation/vector.js";
import type { World } from "../../rules/world.js";
import { CloseCalls } from "./close-calls.js";
import type { Leeway } from "./leeway.js";
import { CONTENTION_TIME, type Hit, type Testimony } from "./testimony.js";

const LAST: number = Number.MAX_SAFE_INTEGER;
/** How many orders of addition are tried on a sum that is whole on paper. */
const SUM_ORDERS = 200;

/** For one turn: of the outcomes that some build of the engine could reach, picks the one in the record. */
export class RecordArbiter implements Arbiter {
  private isPastDocking: boolean = false;

  constructor(
    private readonly world: World,
    private readonly testimony: Testimony,
    private readonly leeway: Leeway,
  ) {}

  /** A ship that got a spot is in the planet's list, or else was lost, cast off or drawn into a fight over it. One that fired got none. */
  orderDocking(requests: DockingRequest[]): void {
    const { testimony } = this;
    const berthOf = ({ ship, planet }: DockingRequest): number => testimony.berthOf(ship, planet);
    const placeOf = (request: DockingRequest): number => {
      if (berthOf(request) >= 0) return berthOf(request);
      if (testimony.volleyOf(request.ship) !== undefined) return LAST;
      if (testimony.claimantsOf(request.planet).has(request.ship.id)) return LAST - 3;
      return testimony.deathOf(request.ship) === undefined ? LAST - 1 : LAST - 2;
    };
    requests.sort((left, right) => left.ship.owner - right.ship.owner || placeOf(left) - placeOf(right));
    const lastAdmitted = new Map<Planet, Ship>();
    for (const request of requests) {
      const ahead = lastAdmitted.get(request.planet);
      if (ahead !== undefined && ahead.order > request.ship.order) this.leeway.note("docking order");
      if (berthOf(request) >= 0) lastAdmitted.set(request.planet, request.ship);
    }
  }

  productionKept({ storedProduction }: Planet): number {
    if (storedProduction === 0 || !this.leeway.olderRules.includes("older production")) return 0;
    this.leeway.note("older production");
    return storedProduction;
  }

  staysOut(planet: Planet): boolean {
    if (!this.leeway.olderRules.includes("older contention")) return false;
    if (this.testimony.claimantsOf(planet).size > 0) this.leeway.note("older contention");
    return true;
  }

  events(): TurnEvent[] {
    const { world } = this;
    this.isPastDocking = true;
    const events = inEngineOrder(world, findEvents(world, new CloseCalls(this.testimony, this.leeway)));
    this.weighPileUps(events);
    return events
      .map((event: TurnEvent) => ({ event, place: this.placeOf(event) }))
      .sort((left, right) => left.event.time - right.event.time || left.place - right.place)
      .map(({ event }) => event);
  }

  volleyDamage(victim: Ship, time: number, sum: number): number {
    const hits = this.testimony.hitsOn(victim);
    const hitsAt = (when: number): Hit[] => hits.filter((hit: Hit): boolean => hit.time === when);
    const total = (group: readonly Hit[]): number => add(group.map((hit) => this.shareOf(hit)));
    const now = this.isPastDocking ? time : CONTENTION_TIME;
    // A disagreement shows when events are compared.
    if (Math.abs(total(hitsAt(now)) - sum) > DOUBT) return sum;
    const [least, most] = this.damageRange(hitsAt(now));
    const laterTimes = new Set(hits.map((hit) => hit.time).filter((when) => when > now));
    const laterDamage = add(Array.from(laterTimes, (when) => this.damageRange(hitsAt(when))[1]));
    const death = this.testimony.deathOf(victim);
    const leftAfterMost = victim.health - most;
    const isMostTooMuch =
      death === undefined
        ? leftAfterMost - laterDamage < this.testimony.healthLeft(victim)
        : leftAfterMost <= 0 && death.time > time;
    const damage = isMostTooMuch ? least : most;
    if (damage !== Math.trunc(sum))
      this.leeway.note(sum - damage > 2 ? "older split fire" : "order of a damage sum");
    return damage;
  }

  spawnPoint(planet: Planet, points: readonly Vector[], hasRoom: RoomTest): Vector | undefined {
    const { margin } = this.leeway;
    const centre = new Vector(this.world.width / 2, this.world.height / 2);
    const usual = points.find((point: Vector): boolean => hasRoom(point, 0));
    const sure = points.find((point: Vector): boolean => hasRoom(point, margin));
    const furthest = sure === undefined ? LAST : roughDistance(sure, centre) + margin;
    const spawn = this.testimony.takeSpawn(planet);
    const recorded = points.find(
      (point: Vector): boolean =>
        spawn !== undefined &&
        Math.hypot(point.x - spawn.x, point.y - spawn.y) <= margin &&
        roughDistance(point, centre) <= furthest &&
        hasRoom(point, -margin),
    );
    const chosen = spawn === undefined ? sure : (recorded ?? usual);
    if (chosen !== usual) this.leeway.note("close call");
    return chosen;
  }

  /** Among events of one time, a crash goes where its deaths are recorded, and a shot ahead of its shooter's death. */
  private placeOf({ kind, ship, other, time }: TurnEvent): number {
    const deathPlace = (body: Body): number => this.testimony.deathOf(body)?.place ?? LAST;
    if (kind !== "attack") return Math.max(deathPlace(ship), other.type === "ship" ? deathPlace(other) : 0);
    const shotPlace = (shooter: Body, target: Body): number =>
      this.testimony.shotTime(shooter, target) === time ? deathPlace(shooter) - 1 : LAST;
    return Math.min(shotPlace(ship, other), shotPlace(other, ship));
  }

  /** A body that dies in several crashes at once is credited to whoever the engine comes to first. */
  private weighPileUps(events: readonly TurnEvent[]): void {
    const crashes = events.filter(({ kind }: TurnEvent): boolean => kind !== "attack");
    const counts = new Map<Body, number>();
    for (const { ship, other, time } of crashes) {
      for (const body of new Set([ship, other])) {
        if (this.testimony.deathOf(body)?.time === time) counts.set(body, (counts.get(body) ?? 0) + 1);
      }
    }
    for (const { ship, other } of crashes) {
      if (other.owner === null || other.owner === ship.owner) continue;
      if (![ship, other].some((body: Body): boolean => (counts.get(body) ?? 0) > 1)) continue;
      this.leeway.doubtfulCredit[ship.owner] += other.type === "ship" ? other.health : ship.health;
      if (other.type === "ship") this.leeway.doubtfulCredit[other.owner] += ship.health;
    }
  }

  private shareOf({ targetCount }: Hit): number {
    return this.world.constants.WEAPON_DAMAGE / targetCount;
  }

  /** The least and the most that simultaneous hits can do. At first, only a volley's first target was hurt. */
  private damageRange(hits: readonly Hit[]): [least: number, most: number] {
    const isOlder = this.leeway.olderRules.includes("older split fire");
    const shares = hits.filter(({ isFirst }) => !isOlder || isFirst).map((hit) => this.shareOf(hit));
    const sum = add(shares);
    if (shares.every(Number.isInteger) || Math.abs(sum - Math.round(sum)) > DOUBT) {
      return [Math.trunc(sum), Math.trunc(sum)];
    }
    const random = new Random(0);
    const sums = Array.from({ length: SUM_ORDERS }, (): number => Math.trunc(add(random.shuffle(shares))));
    return [Math.min(...sums), Math.max(...sums)];
  }
}

function add(terms: readonly number[]): number {
  return terms.reduce((sum: number, term: number): number => sum + term, 0);
}
