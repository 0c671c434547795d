import { Random } from "../../src/core/random.js";
import { type GameMap, NEUTRAL } from "../../src/games/halite1/board.js";
import { createTurn, type Square } from "../../src/games/halite1/index.js";
import { generateMap } from "../../src/games/halite1/map/generate.js";
import { setupPrompt, turnPrompt } from "../../src/games/halite1/rules/prompts.js";
import type { PipeScene } from "../suite.js";

const SEED = 1;
const HOLE_CHANCE = 0.03;

/** A late duel: each player holds the squares nearer its start, but for the front and some scattered holes. */
export function lateDuel(side: number): GameMap {
  const map = generateMap(SEED, { width: side, height: side }, 2);
  const turn = createTurn({ ...map, squares: [] });
  const [first, second] = [1, 2].map((id: number): Square => turn.squares[map.owners.indexOf(id)]);
  const random = new Random(SEED);
  const owners = Uint8Array.from(turn.squares, (square: Square): number => {
    const lead = turn.distance(square, second) - turn.distance(square, first);
    if (Math.abs(lead) <= 2 || random.chance(HOLE_CHANCE)) return NEUTRAL;
    return lead > 0 ? 1 : 2;
  });
  return { ...map, owners };
}

/** The set-up message and then the same late board, again and again. */
export function lateMessages(side: number, turnCount: number): string[] {
  const board = lateDuel(side);
  const setup = setupPrompt(generateMap(SEED, board, 2), 1);
  return [setup.text(), ...Array(turnCount).fill(turnPrompt(board).text())];
}

export function pipeScene(): PipeScene {
  return { name: "a late duel on 50x50", messages: lateMessages(50, 100) };
}
