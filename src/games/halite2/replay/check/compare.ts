import type { Difference } from "../../../../core/replay.js";
import type { EntityRecord, EventRecord, Frame } from "../format.js";
import type { Leeway } from "./leeway.js";

export type Mismatch = Omit<Difference, "turn">;

const MAX_QUOTED_CHARACTERS = 200;
const COORDINATE: RegExp = /^(?:vel_|planet_)?[xy]$/;
/** It only repeats the targets, so a file may do without it. */
const OPTIONAL_FIELD = "target_locations";

export function compareFrames(recorded: Frame, computed: Frame, leeway: Leeway | null): Mismatch | null {
  for (const player of Object.keys({ ...recorded.ships, ...computed.ships })) {
    const mismatch = compare(["ship"], recorded.ships[player] ?? {}, computed.ships[player] ?? {}, leeway);
    if (mismatch !== null) return mismatch;
  }
  return compare(["planet"], recorded.planets ?? {}, computed.planets ?? {}, leeway);
}

export function compareEvents(
  { events: recorded = [] }: Frame,
  { events: computed = [] }: Frame,
  leeway: Leeway | null,
): Mismatch | null {
  const mismatch = compare(["event"], recorded, computed, leeway);
  if (mismatch === null || leeway === null) return mismatch;
  const unordered = compare(["event"], inPlainOrder(recorded), inPlainOrder(computed), leeway);
  if (unordered === null) leeway.note("event order");
  return unordered;
}

/** `path` is a stack of the keys that lead here. Without leeway, every bit counts. */
export function compare(
  path: string[],
  recorded: unknown,
  computed: unknown,
  leeway: Leeway | null = null,
): Mismatch | null {
  if (recorded === computed) return null;
  if (!isTable(recorded) || !isTable(computed)) {
    const isCoordinate = COORDINATE.test(path[path.length - 1]);
    if (
      leeway === null ||
      !isCoordinate ||
      !(Math.abs(Number(recorded) - Number(computed)) <= leeway.tolerance)
    ) {
      return { subject: path.join(" "), recorded: quote(recorded), computed: quote(computed) };
    }
    leeway.note("rounding");
    return null;
  }
  const unrecorded = Object.keys(computed).filter(
    (key: string): boolean => !(key in recorded) && key !== OPTIONAL_FIELD,
  );
  for (const key of [...Object.keys(recorded), ...unrecorded]) {
    path.push(key);
    const mismatch = compare(path, recorded[key], computed[key], leeway);
    if (mismatch !== null) return mismatch;
    path.pop();
  }
  return null;
}

/** Sorts what came out of the engine's hash tables: events of one time, and the ships that each one lists. */
function inPlainOrder(events: readonly EventRecord[]): EventRecord[] {
  const timeOf = (event: EventRecord): number | string => {
    if (event.event === "spawned") return `spawn ${event.entity.id}`;
    return event.event === "contention" ? 0 : event.time;
  };
  let run = 0;
  return events
    .map((event: EventRecord, index: number) => {
      if (index > 0 && timeOf(event) !== timeOf(events[index - 1])) run++;
      return { event, run, key: `${event.event} ${event.entity.type}` };
    })
    .sort(
      (left, right) =>
        left.run - right.run ||
        left.key.localeCompare(right.key) ||
        byId(left.event.entity, right.event.entity),
    )
    .map(({ event }) => withSortedLists(event));
}

function withSortedLists(event: EventRecord): EventRecord {
  if (event.event === "attack") {
    const repeated = event.target_locations && { target_locations: event.target_locations.toSorted(byId) };
    return { ...event, targets: event.targets.toSorted(byId), ...repeated };
  }
  if (event.event !== "contention") return event;
  const { participants, participant_locations: locations } = event;
  const order = [...participants.keys()].sort((left, right) => byId(participants[left], participants[right]));
  return {
    ...event,
    participants: order.map((index) => participants[index]),
    participant_locations: locations.map((location, index) => locations[order[index]] ?? location),
  };
}

function byId(left: EntityRecord, right: EntityRecord): number {
  return left.id - right.id;
}

function isTable(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

function quote(value: unknown): string {
  return JSON.stringify(value)?.slice(0, MAX_QUOTED_CHARACTERS) ?? "nothing";
}
