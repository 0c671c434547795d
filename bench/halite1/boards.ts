import { Random } from "../../src/core/random.js";
import type { Backend } from "../../src/core/tools.js";
import { type GameMap, NEUTRAL } from "../../src/games/halite1/board.js";
import { createTurn, type SceneSquare, type Square, type Turn } from "../../src/games/halite1/index.js";
import { generateMap } from "../../src/games/halite1/map/generate.js";
import { setupPrompt, turnPrompt } from "../../src/games/halite1/rules/prompts.js";
import type { PipeScene } from "../suite.js";

const SEED = 1;
const HOLE_CHANCE = 0.03;

/** A late duel: each player holds the squares nearer its start, but for the front and some scattered holes. */
export function lateDuel(side: number, frontDepth: number = 2): GameMap {
  const map = generateMap(SEED, { width: side, height: side }, 2);
  const turn = createTurn({ ...map, squares: [] });
  const [first, second] = [1, 2].map((id: number): Square => turn.squares[map.owners.indexOf(id)]);
  const random = new Random(SEED);
  const owners = Uint8Array.from(turn.squares, (square: Square): number => {
    const lead = turn.distance(square, second) - turn.distance(square, first);
    if (Math.abs(lead) <= frontDepth || random.chance(HOLE_CHANCE)) return NEUTRAL;
    return lead > 0 ? 1 : 2;
  });
  return { ...map, owners };
}

export function turnOn({ width, height, owners, strengths, productions }: GameMap, backend: Backend): Turn {
  const squares = Array.from(
    owners,
    (owner: number, index: number): SceneSquare => ({
      x: index % width,
      y: Math.floor(index / width),
      owner,
      strength: strengths[index],
      production: productions[index],
    }),
  );
  return createTurn({ width, height, squares, backend });
}

/** The set-up message and then the same late board, again and again. */
export function messagesOf(board: GameMap, turnCount: number): string[] {
  const setup = setupPrompt(generateMap(SEED, board, 2), 1);
  return [setup.text(), ...Array(turnCount).fill(turnPrompt(board).text())];
}

export function pipeScene(): PipeScene {
  return { name: "a late duel on 50x50", messages: messagesOf(lateDuel(50), 100) };
}
