// A recorded game's turns as a simulation would meet them, and where its step departs from the record.
import type { Backend } from "../../src/core/tools.js";
import { defineBot, type Flat, type Turn } from "../../src/games/halite2/index.js";
import { exchangesFromFrames } from "../../src/games/halite2/replay/exchanges.js";
import { DOCKING_NAMES, type Frame, type Recording } from "../../src/games/halite2/replay/format.js";
import { shipsIn } from "../../src/games/halite2/replay/read-recording.js";
import { TIME_LIMITS } from "../../src/games/halite2/sdk/constants.js";
import { sceneTools } from "../../src/runtime/scene-tools.js";

const TOLERANCE = 1e-6;

/** From turn 1 on, as the player that lasted longest saw them. */
export function recordedTurns(recording: Recording, backend: Backend): Turn[] {
  const lasted = Object.values(recording.stats).map(({ last_frame_alive }) => last_frame_alive);
  const player = defineBot({ name: "", play: (): void => {} }).sdk.createPlayer(
    "",
    sceneTools({ backend }, TIME_LIMITS),
  );
  const exchanges = exchangesFromFrames(recording, lasted.indexOf(Math.max(...lasted)));
  return Array.from(exchanges, ({ prompt }): Turn => player.read(prompt.message())).slice(1);
}

export function recordedFlatOrders({ moves }: Recording, number: number, flat: Flat): Int32Array {
  const orders = flat.createOrders();
  for (const move of Object.values(moves[number - 1]).flatMap(([byShip = {}]) => Object.values(byShip))) {
    if (move.type === "thrust") orders[move.shipId] = flat.thrustOrder(move.magnitude, move.angle);
    else orders[move.shipId] = move.type === "dock" ? flat.dockOrder(move.planet_id) : flat.undockOrder();
  }
  return orders;
}

/** The first field in which the state is not the frame, or null. */
export function departure(flat: Flat, frame: Frame): string | null {
  const ships = shipsIn(frame);
  if (ships.length !== flat.shipCount) return "ship count";
  for (const [place, { id, owner, x, y, health, docking }] of ships.entries()) {
    const status = DOCKING_NAMES.indexOf(docking.status);
    const fields = {
      id,
      owner,
      x,
      y,
      health,
      status,
      planet: docking.planet_id ?? -1,
      progress: docking.turns_left ?? 0,
    };
    const field = firstUnequal(flat.ships, flat.layout.ship, place, fields);
    if (field !== undefined) return `ship ${field}`;
  }
  for (let id = 0; id < flat.planetCount; id++) {
    const planet = frame.planets?.[id];
    const fields = planet
      ? {
          health: planet.health,
          owner: planet.owner ?? -1,
          attached: planet.docked_ships.length,
          production: planet.current_production,
        }
      : { health: 0 };
    const field = firstUnequal(flat.planets, flat.layout.planet, id, fields);
    if (field !== undefined) return `planet ${field}`;
  }
  return null;
}

function firstUnequal(
  records: Float64Array,
  layout: Record<string, number>,
  place: number,
  fields: object,
): string | undefined {
  return Object.entries(fields).find(
    ([name, value]) => !(Math.abs(records[place * layout.size + layout[name]] - value) <= TOLERANCE),
  )?.[0];
}
