import { kernels } from "#wasm/halite2/wire";
import { selectBackend } from "../../../backend/select-backend.js";
import { InputError } from "../../../core/errors.js";
import type { MessageReader, Protocol } from "../../../core/protocol.js";
import type { Backend } from "../../../core/tools.js";
import { BodiesBuilder, SHIP_STATUSES } from "../sdk/bodies.js";
import { type Halite2Message, UNDOCKING } from "./message.js";
import { TokenScanner } from "./token-scanner.js";

export const protocol: Protocol<Halite2Message> = {
  messageVersion: 2,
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
      const bodies = new BodiesBuilder();
      for (let player = 0; player < playerCount; player++) readFleet(tokens, playerCount, bodies);
      for (let left = tokens.wholeNumber("the number of planets"); left > 0; left--)
        readPlanet(tokens, bodies);
      const { ships, planets } = bodies.finish();
      message = { phase, playerId, width, height, playerCount, ships, planets };
    }
    tokens.expectEnd();
    linesRead++;
    return message;
  };
}

function readFleet(tokens: TokenScanner, playerCount: number, bodies: BodiesBuilder): void {
  const owner = tokens.wholeNumber("a player's id");
  if (owner >= playerCount) throw new InputError(`a game of ${playerCount} has no player ${owner}`);
  let left = tokens.wholeNumber("a number of ships");
  bodies.expectShips(left);
  while (left > 0) {
    const count = tokens.usualShips(owner, left, bodies);
    if (count === 0) readShip(tokens, owner, bodies);
    left -= Math.max(count, 1);
  }
}

function readShip(tokens: TokenScanner, owner: number, bodies: BodiesBuilder): void {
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
  bodies.addShip(id, owner, x, y, health, SHIP_STATUSES[status], planetId, progress);
}

function readPlanet(tokens: TokenScanner, bodies: BodiesBuilder): void {
  const id = tokens.wholeNumber("a planet's id");
  const x = tokens.decimal("a planet's x");
  const y = tokens.decimal("a planet's y");
  const health = tokens.wholeNumber("a planet's health");
  const radius = tokens.decimal("a planet's radius");
  const spots = tokens.wholeNumber("a planet's docking spots");
  const storedProduction = tokens.wholeNumber("a planet's stored production");
  tokens.wholeNumber("a planet's resources");
  const isOwned = tokens.wholeNumber("whether a planet is owned") !== 0;
  const ownerId = tokens.wholeNumber("a planet's owner");
  const shipCount = tokens.wholeNumber("a planet's number of ships");
  for (let left = shipCount; left > 0; left--) tokens.wholeNumber("the id of a planet's ship");
  const owner = isOwned ? ownerId : null;
  bodies.addPlanet({ id, owner, x, y, radius, health, spots, storedProduction }, shipCount);
}
