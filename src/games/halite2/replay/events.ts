import type { Standing } from "../../../core/match.js";
import type { GameEvent } from "../../../core/replay.js";
import type { EntityRecord, EventRecord, PointRecord, Recording, SiteRecord } from "./format.js";
import { shipsIn } from "./read-recording.js";
import { wasEjected } from "./reenact.js";

/** Times are rounded to a ten-thousandth of a turn, which moves a wreck by up to this share of the top speed. */
const HALF_TICK = 0.51e-4;

export function standingsOf(recording: Recording): Standing[] {
  return recording.player_names.map((name: string, id: number): Standing => {
    const turn = ejectionTurn(recording, id);
    const ejected = turn < 0 ? null : turn === 0 ? "at start-up" : `on turn ${turn}`;
    return { id, name, rank: recording.stats[id].rank, ejected };
  });
}

export function* eventsOf(recording: Recording): Generator<GameEvent> {
  const { frames, player_names } = recording;
  const ejections = player_names.map((_name, player) => ejectionTurn(recording, player));
  for (let turn = 0; turn < frames.length; turn++) {
    for (const [player, when] of ejections.entries()) {
      if (when === turn) yield { turn, kind: "ejection", player };
    }
    if (turn === 0) continue;
    yield* dockingOf(recording, turn);
    const records = frames[turn - 1].events ?? [];
    for (const [index, { event, entity, x, y }] of records.entries()) {
      const at = { x, y };
      const subject = { player: entity.owner ?? null, unit: entity.id, at };
      if (event === "spawned") yield { turn, kind: "spawn", ...subject };
      else if (event === "attack") yield { turn, kind: event, ...subject };
      else if (entity.type === "planet") {
        const player = frames[turn - 1].planets?.[entity.id]?.owner ?? null;
        yield { turn, kind: event === "contention" ? event : "explosion", ...subject, player };
      } else yield { turn, kind: "death", ...subject, ...causeOf(recording, turn, records, index) };
    }
  }
}

/** -1 for a player that never was. */
function ejectionTurn(recording: Recording, player: number): number {
  if (wasEjected(recording, 0, player)) return 0;
  const turn = recording.frames.findIndex(({ ships }) => Object.keys(ships[player]).length === 0);
  return turn > 0 && wasEjected(recording, turn, player) ? turn : -1;
}

function* dockingOf({ frames, constants }: Recording, turn: number): Generator<GameEvent> {
  for (const { id, owner, x, y, docking } of shipsIn(frames[turn])) {
    if (docking.turns_left !== constants.DOCK_TURNS) continue;
    const kind = docking.status === "docking" ? "dock" : "undock";
    yield { turn, kind, player: owner, unit: id, at: { x, y } };
  }
}

/** A replay gives no cause, but the order of its events and the places of its wrecks do. */
function causeOf(
  { constants, frames, planets, width, height }: Recording,
  turn: number,
  records: readonly EventRecord[],
  index: number,
): Pick<GameEvent, "cause"> {
  const death = records[index] as Extract<EventRecord, { event: "destroyed" }>;
  const { entity, time, x, y } = death;
  const isVictim = ({ id }: EntityRecord): boolean => id === entity.id;
  const earlier = records.slice(0, index).filter((event) => "time" in event && event.time === time);
  if (earlier.some((event) => event.event === "attack" && event.targets.some(isVictim))) {
    return { cause: "shot" };
  }
  if (
    records.slice(index).some((event) => event.event === "contention" && event.participants.some(isVictim))
  ) {
    return { cause: "contention" };
  }
  const slack = 2 * HALF_TICK * constants.MAX_SPEED;
  const touches = (other: PointRecord, radius: number): boolean =>
    Math.hypot(other.x - x, other.y - y) <= death.radius + radius + slack;
  const wrecks = records.filter(
    (event) =>
      event !== death &&
      event.event === "destroyed" &&
      event.entity.type === "ship" &&
      event.time === time &&
      touches(event, event.radius),
  );
  if (wrecks.length > 0) {
    return {
      cause: wrecks.every((wreck) => wreck.entity.owner === entity.owner) ? "own collision" : "collision",
    };
  }
  const living = frames[turn - 1].planets ?? {};
  if (planets.some((site: SiteRecord): boolean => site.id in living && touches(site, site.r))) {
    return { cause: "planet" };
  }
  const isAtEdge = Math.min(x, y, width - x, height - y) <= slack;
  if (earlier.some((event) => event.entity.type === "planet")) return { cause: "blast" };
  return isAtEdge ? { cause: "edge" } : {};
}
