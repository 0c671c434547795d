import { compressZstd } from "../../../io/compression.js";
import type { Order } from "../protocol/orders.js";
import type { Body, Planet, Ship } from "../rules/bodies.js";
import type { Witness, World } from "../rules/world.js";
import {
  ENGINE_VERSION,
  type EventRecord,
  type Frame,
  MAP_GENERATOR,
  MAX_PLAYERS,
  type MoveRecord,
  type PlayerStats,
  type PointRecord,
  REPLAY_VERSION,
  type SiteRecord,
  type TurnMoves,
} from "./format.js";
import { writeOfficialJson } from "./official-json.js";
import { entityRecord, moveRecord, planetRecord, pointRecord, shipRecord, siteRecord } from "./records.js";

/** Keeps a game's frames, moves and events, starting from the world as it is now. */
export class Recorder implements Witness {
  readonly sites: readonly SiteRecord[];
  readonly frames: Frame[] = [];
  readonly moves: TurnMoves[] = [];
  olderRulesBefore: number | null = null;
  private events: EventRecord[] = [];

  constructor(
    private readonly world: World,
    private readonly seed: number,
  ) {
    this.sites = world.planets.map(siteRecord);
    this.addFrame();
  }

  /** Orders that will have no effect are kept too, as long as the player has the ship. */
  beginTurn(orders: readonly (readonly Order[])[]): void {
    const moves: TurnMoves = {};
    for (let player = 0; player < MAX_PLAYERS; player++) {
      const byShip: Record<string, MoveRecord> = {};
      for (const order of orders[player] ?? []) {
        if (this.world.shipOf(player, order.shipId) !== null)
          byShip[order.shipId] = moveRecord(order, player);
      }
      moves[player] = [byShip];
    }
    this.moves.push(moves);
    this.events = [];
    this.frames[this.frames.length - 1].events = this.events;
  }

  addFrame(): void {
    const ships: Frame["ships"] = {};
    for (const player of this.world.players) ships[player.id] = byId(player.ships, shipRecord);
    const planets = this.world.livingPlanets();
    this.frames.push({ ships, planets: planets.length === 0 ? null : byId(planets, planetRecord) });
  }

  attacked(shooter: Ship, victims: readonly Ship[], time: number): void {
    const targets = victims.map(entityRecord);
    this.events.push({ event: "attack", ...subject(shooter), time, targets, target_locations: targets });
  }

  contended(planet: Planet, ships: readonly Ship[]): void {
    this.events.push({
      event: "contention",
      ...subject(planet),
      participants: ships.map(entityRecord),
      participant_locations: ships.map((ship: Ship): PointRecord => pointRecord(ship.position)),
    });
  }

  destroyed(body: Body, time: number): void {
    const { x, y } = body.position.plus(body.velocity.times(time));
    this.events.push({ event: "destroyed", entity: entityRecord(body), x, y, time, radius: body.radius });
  }

  spawned(ship: Ship, planet: Planet): void {
    const { x: planet_x, y: planet_y } = planet.position;
    this.events.push({
      event: "spawned",
      ...subject(ship),
      planet: entityRecord(planet),
      planet_x,
      planet_y,
    });
  }

  async encode(
    names: string[],
    stats: Record<string, PlayerStats>,
    isCompressed: boolean,
  ): Promise<Uint8Array> {
    const json = writeOfficialJson({
      version: REPLAY_VERSION,
      engine_version: ENGINE_VERSION,
      map_generator: MAP_GENERATOR,
      ...(this.olderRulesBefore !== null && { older_rules_before: this.olderRulesBefore }),
      seed: this.seed,
      width: this.world.width,
      height: this.world.height,
      num_players: names.length,
      num_frames: this.frames.length,
      player_names: names,
      constants: this.world.constants,
      poi: [],
      planets: this.sites,
      frames: this.frames,
      moves: this.moves,
      stats,
    });
    const bytes = new TextEncoder().encode(json);
    return isCompressed ? compressZstd(bytes) : bytes;
  }
}

function subject(body: Body): Pick<EventRecord, "entity" | "x" | "y"> {
  return { entity: entityRecord(body), x: body.position.x, y: body.position.y };
}

function byId<Item extends Body, Entry>(
  bodies: readonly Item[],
  recordOf: (body: Item) => Entry,
): Record<string, Entry> {
  const table: Record<string, Entry> = {};
  for (const body of bodies) table[body.id] = recordOf(body);
  return table;
}
