import type { Size } from "../../../core/match.js";
import { checkWhole } from "../../../grid/checks.js";
import { Torus } from "../../../grid/torus.js";
import { type SceneSettings, sceneTools } from "../../../runtime/scene-tools.js";
import { type GameMap, MAX_PLAYERS, MAX_STRENGTH, NEUTRAL } from "../board.js";
import { timeLimitOf } from "../protocol/message.js";
import { Turn } from "./turn.js";
import { World } from "./world.js";

export interface SceneSquare {
  readonly x: number;
  readonly y: number;
  readonly owner?: number;
  readonly strength?: number;
  readonly production?: number;
}

/** A position for a test. */
export interface Scene<Parameter extends string = never> extends Size, SceneSettings<Parameter> {
  /** The rest of the board is neutral. */
  readonly squares: readonly SceneSquare[];
  /** For every square that does not state its own; 0 by default. */
  readonly strength?: number;
  readonly production?: number;
  /** Both 1 by default. */
  readonly me?: number;
  readonly number?: number;
}

/** A turn to hand to a strategy in a test. `turn.orderOf` then shows what it did. */
export function createTurn<Parameter extends string = never>(scene: Scene<Parameter>): Turn<Parameter> {
  const tools = sceneTools(scene, { setupMs: timeLimitOf(0), turnMs: timeLimitOf(1) });
  const map = mapOf(scene);
  const world = new World({ phase: "setup", playerId: scene.me ?? 1, ...map }, tools);
  return new Turn(tools, world, map, scene.number ?? 1);
}

function mapOf(scene: Scene): GameMap {
  const { width, height, area } = new Torus(scene);
  const byte = (name: string, value: number = 0): number => checkWhole(name, value, MAX_STRENGTH);
  const owners = new Uint8Array(area);
  const strengths = new Uint8Array(area).fill(byte("strength", scene.strength));
  const productions = new Uint8Array(area).fill(byte("production", scene.production));
  for (const { x, y, owner = NEUTRAL, strength, production } of scene.squares) {
    const square = checkWhole("y", y, height - 1) * width + checkWhole("x", x, width - 1);
    owners[square] = checkWhole("owner", owner, MAX_PLAYERS);
    strengths[square] = byte("strength", strength ?? scene.strength);
    productions[square] = byte("production", production ?? scene.production);
  }
  return { width, height, owners, strengths, productions };
}
