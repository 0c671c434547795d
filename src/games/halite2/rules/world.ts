import type { Size } from "../../../core/match.js";
import type { Arbiter } from "./arbiter.js";
import { type Body, idOf, isAlive, Planet, type PlanetSite, Ship } from "./bodies.js";
import { BroadPhase } from "./broad-phase.js";
import type { Constants } from "./constants.js";
import { HashTable } from "./imitation/hash-table.js";
import type { Profile } from "./imitation/profiles.js";
import { Vector } from "./imitation/vector.js";
import { Drive } from "./velocity.js";

export interface ShipStart {
  readonly owner: number;
  readonly x: number;
  readonly y: number;
}

/** Planets and ships take their ids from their places in these lists. */
export interface Layout extends Size {
  readonly playerCount: number;
  readonly planets: readonly PlanetSite[];
  readonly ships: readonly ShipStart[];
}

/** Told of each event that a replay records, as it happens. */
export interface Witness {
  attacked(shooter: Ship, targets: readonly Ship[], time: number): void;
  contended(planet: Planet, participants: readonly Ship[]): void;
  destroyed(body: Body, time: number): void;
  spawned(ship: Ship, planet: Planet): void;
}

export interface Player {
  readonly id: number;
  /** By rising id. */
  ships: Ship[];
  readonly table: HashTable<Ship>;
  /** Ships that die stay listed until `clearWrecks`. */
  hasWrecks: boolean;
  built: number;
  dealt: number;
}

/** Everything on the map. */
export class World {
  readonly width: number;
  readonly height: number;
  readonly players: readonly Player[];
  /** By id, the dead included. */
  readonly planets: readonly Planet[];
  readonly drive: Drive;
  readonly broadPhase: BroadPhase;
  /** In the order that the rules visit them: by owner, and then as the engine's hash table has them. */
  ships: readonly Ship[] = [];
  witness: Witness | null = null;
  arbiter: Arbiter | null = null;
  /** By id, the dead included. */
  private readonly launched: Ship[] = [];

  constructor(
    layout: Layout,
    readonly constants: Constants,
    readonly profile: Profile,
  ) {
    this.width = layout.width;
    this.height = layout.height;
    this.drive = new Drive(profile, constants.MAX_SPEED);
    this.planets = layout.planets.map(
      (site: PlanetSite, id: number): Planet => new Planet(id, site, constants),
    );
    this.broadPhase = new BroadPhase(layout, this.planets, constants);
    this.players = Array.from({ length: layout.playerCount }, (_: unknown, id: number): Player => {
      return {
        id,
        ships: [],
        table: new HashTable<Ship>(profile, idOf),
        hasWrecks: false,
        built: 0,
        dealt: 0,
      };
    });
    this.enlist(
      layout.ships.map(({ owner, x, y }: ShipStart): Ship => this.newShip(owner, new Vector(x, y))),
    );
  }

  livingPlanets(): Planet[] {
    return this.planets.filter(isAlive);
  }

  contains({ x, y, xLow, yLow }: Vector): boolean {
    return x >= 0 && y >= 0 && x - this.width + xLow < 0 && y - this.height + yLow < 0;
  }

  /** The ship is not on the map until it is enlisted. */
  newShip(owner: number, { x, y, xLow, yLow }: Vector): Ship {
    const ship = new Ship(this.launched.length, owner, new Vector(x, y, xLow, yLow), this.constants);
    this.launched.push(ship);
    return ship;
  }

  /** Null unless the player has a living ship with this id. */
  shipOf(owner: number, id: number): Ship | null {
    const ship = id < this.launched.length ? this.launched[id] : null;
    return ship !== null && ship.owner === owner && isAlive(ship) ? ship : null;
  }

  enlist(recruits: readonly Ship[]): void {
    if (recruits.length === 0) return;
    for (const ship of recruits) {
      this.players[ship.owner].ships.push(ship);
      this.players[ship.owner].table.insert(ship);
    }
    this.listShips();
  }

  /** Takes a player's ships away with no events and no damage. */
  removePlayer(id: number): void {
    for (const ship of this.players[id].ships) ship.health = 0;
    this.players[id].hasWrecks = true;
    for (const planet of this.planets) if (planet.owner === id) planet.attached = [];
    this.clearWrecks();
  }

  clearWrecks(): void {
    if (!this.players.some((player: Player): boolean => player.hasWrecks)) return;
    for (const player of this.players) {
      if (!player.hasWrecks) continue;
      player.hasWrecks = false;
      player.ships = player.ships.filter(isAlive);
      player.table.keep(isAlive);
    }
    this.listShips();
  }

  private listShips(): void {
    const ships = ([] as Ship[]).concat(...this.players.map((player: Player): Ship[] => player.table.items));
    for (let index = 0; index < ships.length; index++) ships[index].order = index;
    this.ships = ships;
  }
}
