import type { Prompt } from "../../../core/protocol.js";
import { idOf, type Planet, type Ship } from "../rules/bodies.js";
import type { Vector } from "../rules/imitation/vector.js";
import type { World } from "../rules/world.js";
import { BodiesBuilder, SHIP_STATUSES } from "../sdk/bodies.js";
import { asRead, writeDecimal } from "./decimals.js";
import type { Halite2Message } from "./message.js";

/** What the players are sent of one state. The text is written at most once, and only if it is asked for. */
export class StatePrompts {
  private line: string | null = null;

  constructor(
    private readonly world: World,
    private readonly phase: Halite2Message["phase"],
  ) {}

  to(playerId: number): Prompt<Halite2Message> {
    return { message: (): Halite2Message => this.message(playerId), text: (): string => this.text(playerId) };
  }

  private message(playerId: number): Halite2Message {
    const { width, height, players } = this.world;
    const bodies = new BodiesBuilder();
    for (const player of players) for (const ship of player.ships) addShip(bodies, ship);
    for (const planet of this.world.livingPlanets()) addPlanet(bodies, planet);
    const { ships, planets } = bodies.finish();
    return { phase: this.phase, playerId, width, height, playerCount: players.length, ships, planets };
  }

  private text(playerId: number): string {
    this.line ??= writeState(this.world);
    return this.phase === "turn"
      ? this.line
      : `${playerId}\n${this.world.width} ${this.world.height} \n${this.line}`;
  }
}

function addShip(
  bodies: BodiesBuilder,
  { id, owner, position, health, status, planetId, progress }: Ship,
): void {
  const x = asRead(position.x, position.xLow);
  const y = asRead(position.y, position.yLow);
  bodies.addShip(id, owner, x, y, health, SHIP_STATUSES[status], planetId, progress);
}

function addPlanet(bodies: BodiesBuilder, planet: Planet): void {
  const { id, owner, position, health, spots, storedProduction } = planet;
  const x = asRead(position.x, 0);
  const y = asRead(position.y, 0);
  const radius = asRead(planet.radius, 0);
  bodies.addPlanet({ id, owner, x, y, radius, health, spots, storedProduction }, planet.attached.length);
}

function writeVector({ x, y, xLow, yLow }: Vector): string {
  return `${writeDecimal(x, xLow)} ${writeDecimal(y, yLow)}`;
}

function writeState(world: World): string {
  let line = ` ${world.players.length}`;
  for (const { id, ships } of world.players) line += ` ${id} ${ships.length}${ships.map(writeShip).join("")}`;
  const planets = world.livingPlanets();
  return `${line} ${planets.length}${planets.map(writePlanet).join("")}\n`;
}

function writeShip({ id, position, health, velocity, status, planetId, progress, cooldown }: Ship): string {
  const docking = `${status} ${planetId} ${progress}`;
  return ` ${id} ${writeVector(position)} ${health} ${writeVector(velocity)} ${docking} ${cooldown}`;
}

function writePlanet(planet: Planet): string {
  const { id, position, health, radius, spots, storedProduction, resources, owner, attached } = planet;
  const body = [
    id,
    writeVector(position),
    health,
    writeDecimal(radius, 0),
    spots,
    storedProduction,
    resources,
  ];
  const holding = [owner === null ? 0 : 1, owner ?? 0, attached.length, ...attached.map(idOf)];
  return ` ${body.join(" ")} ${holding.join(" ")}`;
}
