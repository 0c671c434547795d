import { kernels } from "#wasm/halite2/wire";
import { selectBackend } from "../../../backend/select-backend.js";
import { InputError } from "../../../core/errors.js";
import type { MessageReader, Protocol } from "../../../core/protocol.js";
import type { Backend } from "../../../core/tools.js";
import { type Halite2Message, type PlanetReport, type ShipReport, UNDOCKING } from "./message.js";
import { TokenScanner } from "./token-scanner.js";

export const protocol: Protocol<Halite2Message> = {
  createReader,
  endsReply: (): boolean => true,
};

/** The player's id, the map's size and the set-up state, a line each; then one state for each turn. */
function createReader(backend: Backend = "wasm"): MessageReader<Halite2Message> {
  const wire = selectBackend(kernels, { backend: backend === "ts" ? "ts" : "wasm" });
  let linesRead = 0;
  let playerId = 0;
  let width = 0;
  let height = 0;
  return (line: string): Halite2Message | null => {
    if (line.trim() === "") return null;
    const tokens = new TokenScanner(line, wire);
    let message: Halite2Message | null = null;
    if (linesRead === 0) playerId = tokens.wholeNumber("the player's id");
    else if (linesRead === 1) {
      width = tokens.wholeNumber("the map's width");
      height = tokens.wholeNumber("the map's height");
    } else {
      const phase = linesRead === 2 ? "setup" : "turn";
      const playerCount = tokens.wholeNumber("the number of players");
      const ships = readShips(tokens, playerCount);
      message = { phase, playerId, width, height, playerCount, ships, planets: readPlanets(tokens) };
    }
    tokens.expectEnd();
    linesRead++;
    return message;
  };
}

function readShips(tokens: TokenScanner, playerCount: number): ShipReport[] {
  const runs: ShipReport[][] = [];
  for (let player = 0; player < playerCount; player++) {
    const owner = tokens.wholeNumber("a player's id");
    if (owner >= playerCount) throw new InputError(`a game of ${playerCount} has no player ${owner}`);
    for (let left = tokens.wholeNumber("a number of ships"); left > 0; ) {
      const usual = tokens.usualShips(owner, left);
      const run = usual.length > 0 ? usual : [readShip(tokens, owner)];
      runs.push(run);
      left -= run.length;
    }
  }
  return joined(runs);
}

/** `flat` takes ten times as long, and the runs may be too many to be the arguments of `concat`. */
function joined(runs: readonly ShipReport[][]): ShipReport[] {
  const ships = new Array<ShipReport>(runs.reduce((count, run) => count + run.length, 0));
  let place = 0;
  for (const run of runs) for (let index = 0; index < run.length; index++) ships[place++] = run[index];
  return ships;
}

function readShip(tokens: TokenScanner, owner: number): ShipReport {
  const id = tokens.wholeNumber("a ship's id");
  const x = tokens.decimal("a ship's x");
  const y = tokens.decimal("a ship's y");
  const health = tokens.wholeNumber("a ship's health");
  tokens.decimal("a ship's x velocity");
  tokens.decimal("a ship's y velocity");
  const status = tokens.wholeNumber("a ship's docking status");
  if (status > UNDOCKING) throw new InputError(`ship ${id} has the unknown docking status ${status}`);
  const planetId = tokens.wholeNumber("a ship's planet");
  const progress = tokens.wholeNumber("a ship's docking progress");
  tokens.wholeNumber("a ship's weapon cooldown");
  return { id, owner, x, y, health, status, planetId, progress };
}

function readPlanets(tokens: TokenScanner): PlanetReport[] {
  const planets: PlanetReport[] = [];
  for (let left = tokens.wholeNumber("the number of planets"); left > 0; left--) {
    planets.push(readPlanet(tokens));
  }
  return planets;
}

function readPlanet(tokens: TokenScanner): PlanetReport {
  const id = tokens.wholeNumber("a planet's id");
  const x = tokens.decimal("a planet's x");
  const y = tokens.decimal("a planet's y");
  const health = tokens.wholeNumber("a planet's health");
  const radius = tokens.decimal("a planet's radius");
  const spots = tokens.wholeNumber("a planet's docking spots");
  const storedProduction = tokens.wholeNumber("a planet's stored production");
  const resources = tokens.wholeNumber("a planet's resources");
  const isOwned = tokens.wholeNumber("whether a planet is owned") !== 0;
  const ownerId = tokens.wholeNumber("a planet's owner");
  const attachedShipIds: number[] = [];
  for (let left = tokens.wholeNumber("a planet's number of ships"); left > 0; left--) {
    attachedShipIds.push(tokens.wholeNumber("the id of a planet's ship"));
  }
  const owner = isOwned ? ownerId : null;
  return { id, x, y, health, radius, spots, storedProduction, resources, owner, attachedShipIds };
}
