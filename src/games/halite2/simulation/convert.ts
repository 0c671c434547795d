// From what a seat is told to a flat state, and back.
import { MAX_PLANETS, MAX_SHIPS } from "#wasm/halite2";
import * as at from "#wasm/halite2/simulation";
import { type BackendChoice, selectBackend } from "../../../backend/select-backend.js";
import { mixSeed } from "../../../core/random.js";
import type { SimulationOptions } from "../../../core/simulation.js";
import type { Halite2Message } from "../protocol/message.js";
import { BodiesBuilder, type Planet, SHIP_STATUSES, type Ship } from "../sdk/bodies.js";
import { PRODUCTION_PER_TURN, SHIP_COST } from "../sdk/constants.js";
import type { Tally } from "../sdk/tally.js";
import { Halite2State, playerAt, type RolloutScore, Rules } from "./flat.js";

export interface Halite2SimulationOptions extends SimulationOptions {
  /** The last turn, if that is before the game's own limit. A shorter game has a smaller state. */
  readonly maxTurns?: number;
  /** What `flat.rollouts` scores: the ships that a player has `built`, by default, or its fleet's total `health`. */
  readonly rolloutScore?: RolloutScore;
}

const MOST_TURNS = 300;

export function stateOf(
  message: Halite2Message,
  number: number,
  tally: Tally,
  choice: BackendChoice,
  { maxTurns = MOST_TURNS, rolloutScore = "built" }: Halite2SimulationOptions = {},
): Halite2State {
  const { width, height, playerCount, ships, planets } = message;
  checkLimits(message);
  checkBelow(maxTurns, Number.POSITIVE_INFINITY, "maxTurns");
  if (rolloutScore !== "built" && rolloutScore !== "health") {
    throw new RangeError(`rolloutScore is "built" or "health", not ${rolloutScore}`);
  }
  const turn = Math.max(1, number);
  const lastTurn = Math.min(maxTurns, MOST_TURNS, 100 + Math.trunc(Math.sqrt(width * height)));
  const mostShips = Math.min(ships.length + mostBuilt(planets, Math.max(0, lastTurn - turn + 1)), MAX_SHIPS);
  const capacity = Math.ceil(mostShips / at.SHIP_BLOCK) * at.SHIP_BLOCK;
  const planetCount = Math.max(0, ...planets.map(({ id }) => id + 1));
  const firstShip = at.PLANETS + planetCount * at.PLANET_SIZE;
  const numbers = new Float64Array(firstShip + capacity * at.SHIP_SIZE);
  numbers[at.TURN] = turn;
  numbers[at.IS_OVER] = Number(turn > lastTurn);
  numbers[at.SHIP_COUNT] = ships.length;
  numbers[at.NEXT_SHIP_ID] = tally.nextShipId;
  numbers[at.WIDTH] = width;
  numbers[at.HEIGHT] = height;
  numbers[at.LAST_TURN] = lastTurn;
  numbers[at.PLAYER_COUNT] = playerCount;
  numbers[at.PLANET_COUNT] = planetCount;
  numbers[at.SHIP_CAPACITY] = capacity;
  numbers[at.IS_SOLO] = Number(ships.every(({ owner }) => owner === ships[0].owner));
  numbers[at.MAP_HASH] = mixSeed(tally.nextShipId, ...planets.map(({ x, y }) => Math.round(1000 * x + y)));
  const players = Object.freeze(Array.from({ length: playerCount }, (_, player): number => player));
  for (const player of players) {
    numbers[playerAt(player) + at.PLAYER_BUILT] = tally.built[player];
    numbers[playerAt(player) + at.PLAYER_LASTED] = tally.lasted[player];
  }
  for (let id = 0; id < planetCount; id++) numbers[planetAt(id) + at.PLANET_OWNER] = at.NONE;
  for (const planet of planets) writePlanet(numbers, planet);
  ships
    .toSorted((left, right) => left.id - right.id)
    .forEach((ship, place) => {
      writeShip(numbers, firstShip + place * at.SHIP_SIZE, ship);
    });
  const noOrders = new Int32Array(tally.nextShipId + capacity - ships.length);
  const rules = selectBackend(at.kernels, choice, Rules);
  return new Halite2State(numbers, { rules, players, noOrders, rolloutScore });
}

/** Only a scene can fail these. */
function checkLimits({ playerCount, ships, planets }: Halite2Message): void {
  checkBelow(playerCount, at.MAX_PLAYERS + 1, "a player count");
  for (const { id, owner } of ships) {
    checkBelow(id, at.MAX_SHIP_IDS / 2, "a ship's id");
    checkBelow(owner, playerCount, "a ship's owner");
  }
  for (const { id } of planets) checkBelow(id, MAX_PLANETS, "a planet's id");
}

function checkBelow(value: number, limit: number, what: string): void {
  if (Number.isInteger(value) && value >= 0 && value < limit) return;
  const range = Number.isFinite(limit) ? ` from 0 to ${limit - 1}` : "";
  throw new RangeError(`in a simulation ${what} must be a whole number${range}, not ${value}`);
}

/** With every spot filled from now on, so that the state never has to grow. */
function mostBuilt(planets: readonly Planet[], turns: number): number {
  let ships = 0;
  for (const { spots, ships: attached, storedProduction } of planets) {
    const output = PRODUCTION_PER_TURN * Math.max(spots, attached.length);
    ships += Math.floor((storedProduction + turns * output) / SHIP_COST);
  }
  return ships;
}

function planetAt(id: number): number {
  return at.PLANETS + id * at.PLANET_SIZE;
}

function writePlanet(numbers: Float64Array, planet: Planet): void {
  const start = planetAt(planet.id);
  numbers[start + at.PLANET_X] = planet.x;
  numbers[start + at.PLANET_Y] = planet.y;
  numbers[start + at.PLANET_RADIUS] = planet.radius;
  numbers[start + at.PLANET_HEALTH] = planet.health;
  numbers[start + at.PLANET_OWNER] = planet.owner ?? at.NONE;
  numbers[start + at.PLANET_SPOTS] = planet.spots;
  numbers[start + at.PLANET_PRODUCTION] = planet.storedProduction;
}

function writeShip(numbers: Float64Array, start: number, ship: Ship): void {
  numbers[start + at.SHIP_X] = ship.x;
  numbers[start + at.SHIP_Y] = ship.y;
  numbers[start + at.SHIP_ID] = ship.id;
  numbers[start + at.SHIP_OWNER] = ship.owner;
  numbers[start + at.SHIP_HEALTH] = ship.health;
  numbers[start + at.SHIP_STATUS] = SHIP_STATUSES.indexOf(ship.status);
  numbers[start + at.SHIP_PLANET] = ship.planet?.id ?? at.NONE;
  numbers[start + at.SHIP_PROGRESS] = ship.progress;
  if (ship.planet === null) return;
  const planet = planetAt(ship.planet.id);
  numbers[planet + at.PLANET_OWNER] = ship.owner;
  numbers[planet + at.PLANET_ATTACHED]++;
  if (ship.status === "docked") numbers[planet + at.PLANET_DOCKED]++;
}

export function tallyOf(flat: Halite2State): Tally {
  return {
    nextShipId: flat.numbers[at.NEXT_SHIP_ID],
    built: flat.playerValues(at.PLAYER_BUILT),
    lasted: flat.playerValues(at.PLAYER_LASTED),
  };
}

/** Whole numbers are made integers again, so that the SDK sees objects of the same shape as in a real game. */
export function messageOf(flat: Halite2State, playerId: number): Halite2Message {
  const { numbers, players, planetCount, shipCount, ships: records } = flat;
  const bodies = new BodiesBuilder();
  for (const player of players) {
    for (let start = 0; start < shipCount * at.SHIP_SIZE; start += at.SHIP_SIZE) {
      if (records[start + at.SHIP_OWNER] !== player) continue;
      bodies.addShip(
        records[start + at.SHIP_ID] | 0,
        player,
        records[start + at.SHIP_X],
        records[start + at.SHIP_Y],
        records[start + at.SHIP_HEALTH] | 0,
        SHIP_STATUSES[records[start + at.SHIP_STATUS] | 0],
        records[start + at.SHIP_PLANET] | 0,
        records[start + at.SHIP_PROGRESS] | 0,
      );
    }
  }
  for (let id = 0; id < planetCount; id++) {
    const start = planetAt(id);
    if (numbers[start + at.PLANET_HEALTH] === 0) continue;
    const owner = numbers[start + at.PLANET_OWNER] | 0;
    const planet = {
      id,
      owner: owner === at.NONE ? null : owner,
      x: numbers[start + at.PLANET_X],
      y: numbers[start + at.PLANET_Y],
      radius: numbers[start + at.PLANET_RADIUS],
      health: numbers[start + at.PLANET_HEALTH] | 0,
      spots: numbers[start + at.PLANET_SPOTS] | 0,
      storedProduction: numbers[start + at.PLANET_PRODUCTION] | 0,
    };
    bodies.addPlanet(planet, numbers[start + at.PLANET_ATTACHED] | 0);
  }
  const { ships, planets } = bodies.finish();
  return {
    phase: "turn",
    playerId,
    width: numbers[at.WIDTH],
    height: numbers[at.HEIGHT],
    playerCount: players.length,
    ships,
    planets,
  };
}
