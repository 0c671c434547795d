import { CONTEST_SETTINGS } from "../../src/games/ants/protocol/message.js";
import type { Grid } from "../../src/grid/grid.js";
import type { Pair, Reach } from "../../src/grid/options.js";
import type { BenchCase, Suite, SuiteInput } from "../suite.js";
import { busiestScene } from "./recorded-scenes.js";
import { crowdedScene, onBothBackends, randomScene, type Scene } from "./scenes.js";

type Job = () => unknown;

const SIGHT: Reach = { radius2: CONTEST_SETTINGS.viewRadius2 };
const THREAT: Reach = { radius2: CONTEST_SETTINGS.attackRadius2, steps: 1 };
const FOOD_RANGE = 24;

/** Each prepares its input, outside the timing, and returns the job. */
const KERNELS: Readonly<Record<string, (scene: Scene, grid: Grid) => Job>> = {
  sight({ ants }: Scene, grid: Grid): Job {
    return (): unknown => grid.stamp(ants, SIGHT);
  },
  "threat map"({ enemies }: Scene, grid: Grid): Job {
    return (): unknown => grid.coverage(enemies, THREAT);
  },
  "threat counts"({ ants, enemies }: Scene, grid: Grid): Job {
    const board = grid.bitboard(enemies);
    return (): unknown => grid.countAround(board, ants, THREAT);
  },
  search({ ants, water }: Scene, grid: Grid): Job {
    const sources = ants.slice(0, 4);
    return (): unknown => grid.distanceField(sources, { blocked: water });
  },
  "weighted search"({ food, water }: Scene, grid: Grid): Job {
    const costs = Float64Array.from(water, (isWater: number, square: number): number =>
      isWater ? Number.POSITIVE_INFINITY : 1 + (square % 7) / 3,
    );
    return (): unknown => grid.costField(food, costs);
  },
  influence({ ants, water }: Scene, grid: Grid): Job {
    const values = new Float64Array(water.length);
    for (const ant of ants) values[ant] = 1;
    return (): unknown => grid.influence(values, { decay: 0.9, rounds: 10, blocked: water });
  },
  "assignment in the open"({ ants, food }: Scene, grid: Grid): Job {
    return (): unknown => grid.assign(ants, food);
  },
  "assignment around water"({ ants, food, water }: Scene, grid: Grid): Job {
    return (): unknown => grid.assign(ants, food, { blocked: water, limit: FOOD_RANGE });
  },
  routes({ ants, food, water }: Scene, grid: Grid): Job {
    const pairs = grid.assign(ants, food, { blocked: water, limit: FOOD_RANGE });
    const starts = pairs.map(({ seeker }: Pair): number => ants[seeker]);
    const goals = pairs.map(({ target }: Pair): number => food[target]);
    return (): unknown => grid.routes(starts, goals, { blocked: water });
  },
};

function* casesOn(label: string, scene: Scene | null, size?: number): Iterable<BenchCase> {
  if (scene === null) return;
  for (const [name, prepare] of Object.entries(KERNELS)) {
    const variants = (): Record<string, () => unknown> =>
      onBothBackends(scene, (grid: Grid): Job => prepare(scene, grid));
    yield { name, scene: label, size, variants };
  }
}

export const suite: Suite = function* ({ sizes, recordings }: SuiteInput): Iterable<BenchCase> {
  yield* casesOn("500 ants on 200x200", randomScene(200, 500));
  for (const size of sizes) yield* casesOn(`${size} ants`, crowdedScene(size), size);
  for (const { name, replay } of recordings) yield* casesOn(name, busiestScene(replay));
};
