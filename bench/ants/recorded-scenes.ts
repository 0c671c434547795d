import type { Replay } from "../../src/core/replay.js";
import type { AntsMessage, OwnedReport, SquareReport } from "../../src/games/ants/protocol/message.js";
import type { Scene } from "./scenes.js";

/** What a player knew on the turn when it had the most ants that anyone had in the game. */
export function busiestScene(replay: Replay): Scene | null {
  let busiest: Scene | null = null;
  for (const seat of replay.players.keys()) {
    for (const scene of scenesOf(replay as Replay<AntsMessage>, seat)) {
      if (scene.ants.length > (busiest?.ants.length ?? 0)) busiest = { ...scene, water: scene.water.slice() };
    }
  }
  return busiest;
}

function* scenesOf(replay: Replay<AntsMessage>, seat: number): Iterable<Scene> {
  let width = 0;
  let water = new Uint8Array();
  const squareOf = ({ row, col }: SquareReport): number => row * width + col;
  for (const { prompt } of replay.exchanges(seat)) {
    const message = prompt.message();
    if (message.phase === "setup") {
      width = message.cols;
      water = new Uint8Array(message.rows * width);
      continue;
    }
    for (const report of message.water) water[squareOf(report)] = 1;
    yield {
      width,
      height: water.length / width,
      water,
      ants: message.ants.filter(({ owner }: OwnedReport): boolean => owner === 0).map(squareOf),
      enemies: message.ants.filter(({ owner }: OwnedReport): boolean => owner !== 0).map(squareOf),
      food: message.food.map(squareOf),
    };
  }
}
