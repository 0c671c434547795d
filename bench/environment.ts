import { Random } from "../src/core/random.js";
import type { Backend } from "../src/core/tools.js";
import type { Batch } from "../src/env/batch.js";
import { Shard } from "../src/env/shard.js";
import { loadGame } from "../src/loader/games.js";
import { loadTask } from "../src/loader/load-task.js";
import type { BenchCase } from "./suite.js";

/** One game after another, so that each is whole and no step is spent on a game that is not counted. */
function playGames(shard: Shard, games: number, choose: Chooser): number {
  const random = new Random(1);
  let steps = 0;
  for (let seed = 1; seed <= games; seed++) {
    // Learners alone never wait.
    let batch = shard.reset(seed) as Batch;
    for (; batch.terminated[0] === 0; steps++) {
      const actions = new Uint8Array(batch.masks.length);
      for (let row = 0; row < actions.length; row++) actions[row] = choose(batch, row, random);
      batch = shard.step(actions) as Batch;
    }
  }
  return steps;
}

/** A fixed rule in place of a model, under which a game grows as a real one does. */
export type Chooser = (batch: Batch, row: number, random: Random) => number;

/** Whole duels of the default task at the ladder's sizes. A step is one turn of one game, with both seats' rows. */
export async function environmentCase(game: string, games: number, choose: Chooser): Promise<BenchCase> {
  const task = await loadTask(await loadGame(game));
  const open = (backend: Backend): Promise<Shard> =>
    Shard.open({ game, seats: [null, null], firstGame: 0, games: 1, backend }, task);
  const [wasm, ts] = [await open("wasm"), await open("ts")];
  let steps: number | undefined;
  return {
    name: "environment step",
    scene: `${games} whole duels`,
    // Counted only if the case is run.
    get jobs(): number {
      steps ??= playGames(wasm, games, choose);
      return steps;
    },
    variants: () => ({ wasm: () => playGames(wasm, games, choose), ts: () => playGames(ts, games, choose) }),
  };
}
