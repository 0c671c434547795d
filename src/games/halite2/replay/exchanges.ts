import type { Prompt } from "../../../core/protocol.js";
import type { Exchange } from "../../../core/replay.js";
import type { Halite2Message } from "../protocol/message.js";
import { StatePrompts } from "../protocol/state-prompts.js";
import { Ship } from "../rules/bodies.js";
import { MODERN, type Profile } from "../rules/imitation/profiles.js";
import { Vector } from "../rules/imitation/vector.js";
import { timeLimitOn } from "../rules/match.js";
import { Velocity } from "../rules/velocity.js";
import { World } from "../rules/world.js";
import { DOCKING_NAMES, type Frame, type Recording, type ShipRecord } from "./format.js";
import { shipsIn } from "./read-recording.js";
import { layoutOf, recordedAnswers, recordedOrders, restart, wasEjected } from "./reenact.js";

type Exchanges = Generator<Exchange<Halite2Message>>;

/** The very bytes that the seat was sent. The game is played again, since frames lack the last digits. */
export function* exactExchanges(recording: Recording, profile: Profile, seat: number): Exchanges {
  const match = restart(recording, profile, false);
  while (match.isPlaying(seat)) {
    yield exchangeOf(recording, match.turn, seat, match.prompt(seat));
    match.step(recordedAnswers(recording, match.turn));
  }
}

/** For a game that does not play as recorded, such as one from another system's build of the engine. */
export function* exchangesFromFrames(recording: Recording, seat: number): Exchanges {
  for (let turn = 0; turn <= recording.moves.length; turn++) {
    const world = worldAt(recording, recording.frames[Math.max(0, turn - 1)]);
    for (const { id } of world.players)
      if (turn === 1 && wasEjected(recording, 0, id)) world.removePlayer(id);
    if (world.players[seat].ships.length === 0) return;
    yield exchangeOf(recording, turn, seat, new StatePrompts(world, turn === 0 ? "setup" : "turn").to(seat));
  }
}

function exchangeOf(
  recording: Recording,
  turn: number,
  seat: number,
  prompt: Prompt<Halite2Message>,
): Exchange<Halite2Message> {
  return {
    turn,
    prompt,
    timeLimitMs: timeLimitOn(turn),
    unitCount: Object.keys(recording.frames[Math.max(0, turn - 1)].ships[seat]).length,
    recordedOrders: recordedOrders(recording, turn, seat),
  };
}

function worldAt(recording: Recording, frame: Frame): World {
  const world = new World({ ...layoutOf(recording), ships: [] }, recording.constants, MODERN);
  const ships = new Map<number, Ship>();
  for (const record of shipsIn(frame)) ships.set(record.id, restoreShip(world, record));
  world.enlist([...ships.values()]);
  for (const planet of world.planets) {
    const record = frame.planets?.[planet.id];
    planet.health = record?.health ?? 0;
    if (record === undefined) continue;
    planet.storedProduction = record.current_production;
    planet.resources = record.remaining_production;
    planet.attached = record.docked_ships.flatMap((id: number): Ship | Ship[] => ships.get(id) ?? []);
  }
  return world;
}

function restoreShip(world: World, record: ShipRecord): Ship {
  const ship = new Ship(record.id, record.owner, new Vector(record.x, record.y), world.constants);
  ship.health = record.health;
  ship.cooldown = record.cooldown;
  ship.velocity = new Velocity(new Vector(record.vel_x, record.vel_y));
  ship.status = DOCKING_NAMES.indexOf(record.docking.status);
  ship.planetId = record.docking.planet_id ?? 0;
  ship.progress = record.docking.turns_left ?? 0;
  return ship;
}
