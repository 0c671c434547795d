/** The official replay format, under its own field names. Tables are keyed by id. */
import type { Constants } from "../rules/constants.js";

export const REPLAY_VERSION = 31;
export const ENGINE_VERSION = "1.2.516.gc277";
export const MAP_GENERATOR = "SolarSystem";
export const MAX_PLAYERS = 4;

export type DockingName = "undocked" | "docking" | "docked" | "undocking";
/** By the wire's number for each status. */
export const DOCKING_NAMES: readonly DockingName[] = ["undocked", "docking", "docked", "undocking"];

export interface PointRecord {
  readonly x: number;
  readonly y: number;
}

export interface ShipRecord extends PointRecord {
  readonly id: number;
  readonly owner: number;
  readonly vel_x: number;
  readonly vel_y: number;
  readonly health: number;
  readonly cooldown: number;
  readonly docking: {
    readonly status: DockingName;
    readonly planet_id?: number;
    readonly turns_left?: number;
  };
}

/** What never changes, and the health and resources that a planet starts with. */
export interface SiteRecord extends PointRecord {
  readonly id: number;
  readonly r: number;
  readonly health: number;
  readonly docking_spots: number;
  readonly production: number;
}

export interface PlanetRecord {
  readonly id: number;
  readonly health: number;
  readonly owner: number | null;
  readonly docked_ships: readonly number[];
  readonly current_production: number;
  readonly remaining_production: number;
}

export interface EntityRecord {
  readonly type: "ship" | "planet";
  readonly id: number;
  readonly owner?: number;
}

export type EventRecord = PointRecord & { readonly entity: EntityRecord } & (
    | {
        readonly event: "attack";
        readonly time: number;
        readonly targets: readonly EntityRecord[];
        /** The engine writes the targets again, by mistake. */
        readonly target_locations?: readonly EntityRecord[];
      }
    | { readonly event: "destroyed"; readonly time: number; readonly radius: number }
    | {
        readonly event: "spawned";
        readonly planet: EntityRecord;
        readonly planet_x: number;
        readonly planet_y: number;
      }
    | {
        readonly event: "contention";
        readonly participants: readonly EntityRecord[];
        readonly participant_locations: readonly PointRecord[];
      }
  );

export interface Frame {
  /** By player, and then by ship. */
  readonly ships: Record<string, Record<string, ShipRecord>>;
  /** The living ones; null if there are none. */
  readonly planets: Record<string, PlanetRecord> | null;
  /** What happened on the way to the next frame. */
  events?: EventRecord[];
}

export type MoveRecord = {
  readonly shipId: number;
  readonly owner: number;
  readonly queue_number?: number;
} & (
  | { readonly type: "thrust"; readonly magnitude: number; readonly angle: number }
  | { readonly type: "dock"; readonly planet_id: number }
  | { readonly type: "undock" }
);

/** By player; each has a list that holds one table, by ship. */
export type TurnMoves = Record<string, readonly Record<string, MoveRecord>[]>;

export interface PlayerOutcome {
  readonly rank: number;
  readonly total_ship_count: number;
  readonly damage_dealt: number;
  /** -1 after a failure at start-up. */
  readonly last_frame_alive: number;
}

export interface PlayerStats extends PlayerOutcome {
  readonly init_response_time: number;
  readonly average_frame_response_time: number;
  readonly max_frame_response_time: number;
}

/** The fields of a replay that describe the game. */
export interface Recording {
  /** Absent before November 2017. */
  readonly engine_version?: string;
  /** Only in a game that went on from an older engine's replay: the first turn under today's rules. */
  readonly older_rules_before?: number;
  readonly seed: number;
  readonly width: number;
  readonly height: number;
  readonly num_players: number;
  readonly num_frames: number;
  readonly player_names: readonly string[];
  readonly constants: Constants;
  readonly planets: readonly SiteRecord[];
  readonly frames: readonly Frame[];
  readonly moves: readonly TurnMoves[];
  /** By player, as far as the file states them. Engines before November 2017 wrote only the rank. */
  readonly statedStats: Record<string, Partial<PlayerOutcome>>;
  /** The same, completed from the frames. */
  readonly stats: Record<string, PlayerOutcome>;
}
