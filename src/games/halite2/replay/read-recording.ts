import * as v from "valibot";
import { InputError } from "../../../core/errors.js";
import { checkShape } from "../../../io/check-shape.js";
import { MAX_SIDE, MIN_SIDE } from "../map/size.js";
import { constantsSchema } from "../rules/constants.js";
import {
  DOCKING_NAMES,
  type EntityRecord,
  type EventRecord,
  type Frame,
  MAX_PLAYERS,
  type MoveRecord,
  type PlanetRecord,
  REPLAY_VERSION,
  type Recording,
  type ShipRecord,
} from "./format.js";
import { completeStats } from "./stats.js";

/** The most that the widest constants can generate. */
const MAX_PLANETS = 404;
const MAX_FRAMES = 65535;
export const MAX_STARTING_SHIPS = 4000;

type Schema<T> = v.GenericSchema<unknown, T>;

const whole = (least: number, most: number): Schema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));
const table = <T>(entry: Schema<T>): Schema<Record<string, T>> => v.record(v.string(), entry);

const count: Schema<number> = whole(0, 2 ** 32 - 1);
const short: Schema<number> = whole(0, 65535);
const length: Schema<number> = v.pipe(v.number(), v.minValue(-2 * MAX_SIDE), v.maxValue(2 * MAX_SIDE));
const finite: Schema<number> = v.pipe(v.number(), v.finite());
const point: { x: Schema<number>; y: Schema<number> } = { x: length, y: length };

const ship: Schema<ShipRecord> = v.object({
  id: count,
  owner: count,
  ...point,
  vel_x: v.optional(length, 0),
  vel_y: v.optional(length, 0),
  health: short,
  cooldown: v.optional(count, 0),
  docking: v.object({
    status: v.picklist(DOCKING_NAMES),
    planet_id: v.optional(count),
    turns_left: v.optional(count),
  }),
});

const planet: Schema<PlanetRecord> = v.object({
  id: count,
  health: short,
  owner: v.nullable(count),
  docked_ships: v.array(count),
  current_production: short,
  remaining_production: short,
});

const entity: Schema<EntityRecord> = v.object({
  type: v.picklist(["ship", "planet"]),
  id: count,
  owner: v.optional(count),
});

const event: Schema<EventRecord> = v.variant("event", [
  v.object({
    event: v.literal("attack"),
    entity,
    ...point,
    time: finite,
    targets: v.array(entity),
    target_locations: v.optional(v.array(entity)),
  }),
  v.object({ event: v.literal("destroyed"), entity, ...point, time: finite, radius: length }),
  v.object({
    event: v.literal("spawned"),
    entity,
    ...point,
    planet: entity,
    planet_x: length,
    planet_y: length,
  }),
  v.object({
    event: v.literal("contention"),
    entity,
    ...point,
    participants: v.array(entity),
    participant_locations: v.array(v.object(point)),
  }),
]);

const frame: Schema<Frame> = v.object({
  ships: table(table(ship)),
  planets: v.nullable(table(planet)),
  events: v.optional(v.array(event)),
});

const mover: Record<"shipId" | "owner", Schema<number>> = { shipId: count, owner: count };

const move: Schema<MoveRecord> = v.variant("type", [
  v.object({ type: v.literal("thrust"), ...mover, magnitude: short, angle: short }),
  v.object({ type: v.literal("dock"), ...mover, planet_id: whole(0, 2 ** 64) }),
  v.object({ type: v.literal("undock"), ...mover }),
]);

type File = Omit<Recording, "num_frames" | "statedStats" | "stats"> & {
  readonly num_frames?: number;
  readonly stats: Recording["statedStats"];
};

const recording: Schema<File> = v.object({
  version: v.pipe(
    count,
    v.maxValue(REPLAY_VERSION, `is newer than ${REPLAY_VERSION}, the last one known`),
    v.minValue(REPLAY_VERSION, `is older than ${REPLAY_VERSION}, and so had other rules`),
  ),
  engine_version: v.optional(v.string()),
  older_rules_before: v.optional(count),
  seed: v.optional(count, 0),
  width: whole(MIN_SIDE, MAX_SIDE),
  height: whole(MIN_SIDE, MAX_SIDE),
  num_players: whole(1, MAX_PLAYERS),
  num_frames: v.optional(whole(1, MAX_FRAMES)),
  player_names: v.array(v.string()),
  constants: v.optional(constantsSchema, {}),
  planets: v.pipe(
    v.array(
      v.object({ id: count, ...point, r: length, health: short, docking_spots: short, production: short }),
    ),
    v.maxLength(MAX_PLANETS),
  ),
  stats: v.optional(
    table(
      v.partial(
        v.object({
          rank: count,
          total_ship_count: count,
          damage_dealt: count,
          last_frame_alive: whole(-1, MAX_FRAMES),
        }),
      ),
    ),
    {},
  ),
  frames: v.pipe(v.array(frame), v.minLength(1), v.maxLength(MAX_FRAMES)),
  moves: v.array(table(v.array(table(move)))),
});

export function looksLikeRecording(document: unknown): boolean {
  return typeof document === "object" && document !== null && ("planets" in document || "poi" in document);
}

/** Throws an `InputError` that names the field at fault. */
export function readRecording(document: unknown): Recording {
  const file = checkShape(recording, document);
  const num_frames = file.num_frames ?? file.frames.length;
  // A solo game that its player gave up has one last, empty turn of moves.
  const isAbandoned = file.num_players === 1 && file.moves.length === num_frames;
  checkLength("player_names", file.player_names, file.num_players);
  checkLength("frames", file.frames, num_frames);
  checkLength("moves", file.moves, isAbandoned ? num_frames : num_frames - 1);
  for (const player of file.player_names.keys()) {
    const gap = file.frames.findIndex(({ ships }: Frame): boolean => ships[player] === undefined);
    if (gap >= 0) throw new InputError(`frames.${gap}.ships.${player}: is missing`);
  }
  for (const [index, frame] of file.frames.entries()) {
    const stray = shipsIn(frame).find(({ owner }: ShipRecord): boolean => owner >= file.num_players);
    if (stray)
      throw new InputError(`frames.${index}.ships: the owner of ship ${stray.id} is not in the game`);
  }
  if (shipsIn(file.frames[0]).length > MAX_STARTING_SHIPS) {
    throw new InputError(`frames.0.ships: a game can start with at most ${MAX_STARTING_SHIPS} ships`);
  }
  const game = { ...file, num_frames, statedStats: file.stats };
  return { ...game, stats: completeStats(game) };
}

/** By rising id. */
export function shipsIn({ ships }: Frame): ShipRecord[] {
  return Object.values(ships)
    .flatMap((fleet: Record<string, ShipRecord>): ShipRecord[] => Object.values(fleet))
    .sort((left: ShipRecord, right: ShipRecord): number => left.id - right.id);
}

function checkLength(field: string, list: readonly unknown[], expected: number): void {
  if (list.length !== expected) throw new InputError(`${field}: has ${list.length} entries, not ${expected}`);
}
