import type { Point } from "../../../core/annotations.js";
import { Random } from "../../../core/random.js";
import { DOCKED, DOCKING, type Halite2Message, UNDOCKED, UNDOCKING } from "../protocol/message.js";
import { MAX_HEALTH, MAX_SHIPS } from "./constants.js";
import { pointAt } from "./geometry.js";

/** A usual start is rehearsed briefly. A large fleet needs optimised code at once, which takes many turns. */
const SMALL = { ships: 36, turns: 3 } as const;
const LARGE = { fromShips: 100, turns: 9, shipTurns: 400_000, mostGames: 40 } as const;
/** For each state, the share of ships that stray from their owner's part of the map: peace, raids and a melee. */
const MIXING: readonly number[] = [0, 0.1, 1];

const PLANET_COLUMNS = 4;
const PLANET_ROWS = 3;
const SPOTS = 3;
const ATTACHED_STATUSES: readonly number[] = [DOCKED, DOCKING, DOCKED, UNDOCKING];

/** A made-up game on a map of the real size, with every kind of ship and planet in it. */
export function rehearsalInput(setup: Halite2Message): string {
  const isLarge = setup.ships.length >= LARGE.fromShips;
  const shipCount = isLarge ? Math.min(setup.ships.length, MAX_SHIPS) : SMALL.ships;
  const turnCount = isLarge ? LARGE.turns : SMALL.turns;
  const random = new Random(shipCount);
  const states = MIXING.map((mixing: number): string =>
    new MadeUpState(setup, shipCount, mixing, random).text(),
  );
  const lines = [`${setup.playerId}`, `${setup.width} ${setup.height} `];
  for (let turn = 0; turn <= turnCount; turn++) lines.push(states[turn % states.length]);
  return `${lines.join("\n")}\n`;
}

export function rehearsalCount({ ships }: Halite2Message): number {
  if (ships.length < LARGE.fromShips) return 1;
  return Math.min(Math.ceil(LARGE.shipTurns / (ships.length * LARGE.turns)), LARGE.mostGames);
}

function decimals(...values: readonly number[]): string {
  return values.map((value: number): string => value.toFixed(17)).join(" ");
}

class MadeUpState {
  private readonly setup: Halite2Message;
  private readonly random: Random;
  private readonly fleets: string[][];
  private readonly planets: string[] = [];
  private shipCount: number = 0;

  constructor(setup: Halite2Message, shipCount: number, mixing: number, random: Random) {
    this.setup = setup;
    this.random = random;
    this.fleets = Array.from({ length: Math.max(setup.playerCount, setup.playerId + 1) }, (): string[] => []);
    for (let id = 0; id < PLANET_COLUMNS * PLANET_ROWS; id++) this.addPlanet(id);
    while (this.shipCount < shipCount) {
      const place = { x: random.between(0, setup.width), y: random.between(0, setup.height) };
      const owner = random.chance(mixing) ? random.integer(this.fleets.length) : this.ownerAt(place.x);
      this.addShip(owner, place, UNDOCKED, 0);
    }
  }

  text(): string {
    const fleets = this.fleets.map(
      (ships: string[], owner: number): string => ` ${owner} ${ships.length}${ships.join("")}`,
    );
    return ` ${fleets.length}${fleets.join("")} ${this.planets.length}${this.planets.join("")}`;
  }

  private ownerAt(x: number): number {
    return Math.floor((x / (this.setup.width + 1)) * this.fleets.length);
  }

  private addPlanet(id: number): void {
    const { setup, random } = this;
    const x = (((id % PLANET_COLUMNS) + random.between(0.3, 0.7)) * setup.width) / PLANET_COLUMNS;
    const y = ((Math.floor(id / PLANET_COLUMNS) + random.between(0.3, 0.7)) * setup.height) / PLANET_ROWS;
    const radius = random.between(4, 12);
    const attachedCount = id % SPOTS === 0 ? 0 : 1 + random.integer(SPOTS);
    const owner = attachedCount === 0 ? 0 : this.ownerAt(x);
    let attached = "";
    for (let spot = 0; spot < attachedCount; spot++) {
      attached += ` ${this.shipCount}`;
      const place = pointAt({ x, y }, random.between(0, 360), radius + random.between(1, 4));
      this.addShip(owner, place, random.pick(ATTACHED_STATUSES), id);
    }
    this.addShip(this.ownerAt(x), pointAt({ x, y }, random.between(0, 360), radius + 3), UNDOCKED, 0);
    const ownership = `${Math.sign(attachedCount)} ${owner} ${attachedCount}${attached}`;
    this.planets.push(
      ` ${id} ${decimals(x, y)} 1500 ${decimals(radius)} ${SPOTS} ${6 * id} 900 ${ownership}`,
    );
  }

  private addShip(owner: number, { x, y }: Point, status: number, planetId: number): void {
    const health = 1 + this.random.integer(MAX_HEALTH);
    const progress = status === DOCKING || status === UNDOCKING ? 1 + this.random.integer(5) : 0;
    const docking = `${status} ${planetId} ${progress}`;
    this.fleets[owner].push(
      ` ${this.shipCount++} ${decimals(x, y)} ${health} ${decimals(0, 0)} ${docking} 0`,
    );
  }
}
