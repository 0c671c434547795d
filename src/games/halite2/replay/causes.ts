// A `destroyed` event has no cause, but its place among the turn's events and its position tell.
import type { EntityRecord, EventRecord, PointRecord, Recording, SiteRecord } from "./format.js";

type Destruction = Extract<EventRecord, { event: "destroyed" }>;

export interface Culprit extends EntityRecord {
  /** For a shot. */
  readonly damage?: number;
}

export interface Cause {
  readonly kind: "contention" | "shot" | "collision" | "own collision" | "blast" | "planet" | "edge";
  readonly culprits: readonly Culprit[];
}

/** One destruction, among the other events of its turn. */
interface Scene {
  readonly recording: Recording;
  readonly frame: number;
  readonly victim: Destruction;
  readonly before: readonly EventRecord[];
  readonly after: readonly EventRecord[];
  /** How far apart two bodies that touched may be recorded. */
  readonly slack: number;
}

/** Times are rounded to a ten-thousandth of a turn, which moves a wreck by up to this share of the top speed. */
const HALF_TICK = 0.51e-4;
const SMALLEST_BLAST_REACH = 4;

/** For the `destroyed` event at that index among a turn's. */
export function causeOf(recording: Recording, turn: number, index: number): Cause | undefined {
  const { events = [] } = recording.frames[turn - 1];
  const scene: Scene = {
    recording,
    frame: turn - 1,
    victim: events[index] as Destruction,
    before: events.slice(0, index),
    after: events.slice(index + 1),
    slack: 2 * HALF_TICK * recording.constants.MAX_SPEED,
  };
  if (scene.victim.entity.type === "planet") return blast(scene) ?? shipCrash(scene);
  return (
    contest(scene) ?? gunfire(scene) ?? shipCrash(scene) ?? blast(scene) ?? planetCrash(scene) ?? edge(scene)
  );
}

/** The event of a contest follows the deaths in it. */
function contest({ victim, after }: Scene): Cause | undefined {
  for (const event of after) {
    if (event.event !== "contention" || !includes(event.participants, victim)) continue;
    const culprits = event.participants.filter(
      ({ owner }: EntityRecord): boolean => owner !== victim.entity.owner,
    );
    return { kind: "contention", culprits };
  }
  return undefined;
}

/** Collisions come before the volleys of the same instant, so a ship that one has just hit died of it. */
function gunfire({ recording, victim, before }: Scene): Cause | undefined {
  const culprits: Culprit[] = [];
  let isFatal = false;
  for (const event of before) {
    if (event.event !== "attack" || !includes(event.targets, victim)) continue;
    culprits.push({ ...event.entity, damage: recording.constants.WEAPON_DAMAGE / event.targets.length });
    isFatal = event.time === victim.time;
  }
  return isFatal ? { kind: "shot", culprits } : undefined;
}

function shipCrash({ victim, before, after, slack }: Scene): Cause | undefined {
  const culprits = wrecks(victim.entity.type === "planet" ? before : [...before, ...after], "ship", victim)
    .filter((other: Destruction): boolean => gap(other, victim) <= other.radius + victim.radius + slack)
    .map(({ entity }: Destruction): Culprit => entity);
  if (culprits.length === 0) return undefined;
  const isOwn = culprits.every(({ owner }: Culprit): boolean => owner === victim.entity.owner);
  return { kind: isOwn ? "own collision" : "collision", culprits };
}

/** A blast takes ships where they were as the turn began. */
function blast({ recording, frame, victim, before, slack }: Scene): Cause | undefined {
  const { type, owner = 0, id } = victim.entity;
  const start = (type === "ship" && recording.frames[frame].ships[owner]?.[id]) || victim;
  const planet = wrecks(before, "planet", victim).findLast((wreck: Destruction): boolean => {
    const reach = wreck.radius + Math.max(wreck.radius, SMALLEST_BLAST_REACH) + victim.radius;
    return gap(start, wreck) <= reach + slack;
  });
  return planet && { kind: "blast", culprits: [planet.entity] };
}

function planetCrash({ recording, frame, victim, slack }: Scene): Cause | undefined {
  const living = recording.frames[frame].planets ?? {};
  const planet = recording.planets.find(
    (site: SiteRecord): boolean => site.id in living && gap(site, victim) <= site.r + victim.radius + slack,
  );
  return planet && { kind: "planet", culprits: [{ type: "planet", id: planet.id }] };
}

function edge({ recording: { width, height }, victim: { x, y }, slack }: Scene): Cause | undefined {
  return Math.min(x, y, width - x, height - y) <= slack ? { kind: "edge", culprits: [] } : undefined;
}

/** What was destroyed in the same instant as the victim. */
function wrecks(
  events: readonly EventRecord[],
  type: EntityRecord["type"],
  victim: Destruction,
): Destruction[] {
  return events.filter(
    (event: EventRecord): event is Destruction =>
      event.event === "destroyed" && event.entity.type === type && event.time === victim.time,
  );
}

function includes(entities: readonly EntityRecord[], { entity }: Destruction): boolean {
  return entities.some(({ type, id }: EntityRecord): boolean => type === entity.type && id === entity.id);
}

function gap(one: PointRecord, other: PointRecord): number {
  return Math.hypot(one.x - other.x, one.y - other.y);
}
