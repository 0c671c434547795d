import Flatbush from "flatbush";
import { angleTo, MAX_THRUST, pointAt, type Ship, WEAPON_RANGE } from "../../src/games/halite2/index.js";
import { type Kernels, kernelsFor } from "../../src/games/halite2/kernels/kernels.js";
import type { Motion } from "../../src/games/halite2/kernels/types.js";
import type { BenchCase, Suite, SuiteInput } from "../suite.js";
import { madeUpSituations, recordedSituations, type Situation, situationCount } from "./situations.js";

type Variants = Record<string, () => unknown>;

interface Job {
  readonly name: string;
  readonly isScattered?: boolean;
  /** Prepares the work on one situation; only what it returns is timed. */
  prepare(situation: Situation): (kernels: Kernels) => unknown;
  flatbush?(situation: Situation): unknown;
}

const UNLIMITED: number = Number.POSITIVE_INFINITY;
const NEIGHBOURS = 5;
const THREAT_RANGE: number = MAX_THRUST + WEAPON_RANGE;

/** The ships are copied, as a list that was seen before would not be indexed again. */
function search(limit: number, radius: number, originCount: number = UNLIMITED): Job["prepare"] {
  return ({ ships }: Situation): ((kernels: Kernels) => unknown) => {
    const origins = ships.slice(0, originCount);
    return (kernels: Kernels): unknown => kernels.nearby(ships.slice(), origins, limit, radius);
  };
}

/** Builds its index and asks it, as we do. It finds each ship itself too, and answers with mere indexes. */
function searchFlatbush(ships: readonly Ship[], limit: number, radius: number): number[][] {
  const tree = new Flatbush(ships.length);
  for (const { x, y } of ships) tree.add(x, y);
  tree.finish();
  return ships.map(({ x, y }: Ship): number[] => tree.neighbors(x, y, limit + 1, radius));
}

function approaches({ ships, goals }: Situation): (kernels: Kernels) => unknown {
  const fleet = ships.map(({ x, y }: Ship): Motion => ({ x, y, velocityX: 0, velocityY: 0 }));
  for (const { shipIndex, goal } of goals) {
    const { x, y } = ships[shipIndex];
    const velocity = pointAt({ x: 0, y: 0 }, angleTo({ x, y }, goal), MAX_THRUST);
    fleet[shipIndex] = { x, y, velocityX: velocity.x, velocityY: velocity.y };
  }
  return (kernels: Kernels): unknown => kernels.encounters(fleet, 1);
}

function navigation(situation: Situation): (kernels: Kernels) => unknown {
  return (kernels: Kernels): unknown => kernels.navigate(situation, [], situation.goals);
}

const JOBS: readonly Job[] = [
  { name: "navigation", prepare: navigation },
  { name: "navigation, scattered", isScattered: true, prepare: navigation },
  {
    name: `nearest ${NEIGHBOURS}`,
    prepare: search(NEIGHBOURS, UNLIMITED),
    flatbush: ({ ships }: Situation): unknown => searchFlatbush(ships, NEIGHBOURS, UNLIMITED),
  },
  {
    name: `nearest ${NEIGHBOURS}, scattered`,
    isScattered: true,
    prepare: search(NEIGHBOURS, UNLIMITED),
    flatbush: ({ ships }: Situation): unknown => searchFlatbush(ships, NEIGHBOURS, UNLIMITED),
  },
  {
    name: `within ${THREAT_RANGE}`,
    prepare: search(UNLIMITED, THREAT_RANGE),
    flatbush: ({ ships }: Situation): unknown => searchFlatbush(ships, UNLIMITED, THREAT_RANGE),
  },
  { name: "sorted by distance from 10 ships", prepare: search(UNLIMITED, UNLIMITED, 10) },
  { name: "closest approach", prepare: approaches },
];

function variantsOf({ prepare, flatbush }: Job, situations: readonly Situation[]): Variants {
  const calls = situations.map(prepare);
  const on = (kernels: Kernels) => (): void => {
    for (const call of calls) call(kernels);
  };
  const variants: Variants = {
    wasm: on(kernelsFor({ backend: "wasm" })),
    ts: on(kernelsFor({ backend: "ts" })),
  };
  if (flatbush) variants.flatbush = (): void => situations.forEach(flatbush);
  return variants;
}

export const suite: Suite = function* ({ sizes, recordings }: SuiteInput): Iterable<BenchCase> {
  const games = recordings.map(recordedSituations);
  for (const job of JOBS) {
    const { name, isScattered = false } = job;
    for (const size of sizes) {
      const variants = (): Variants => variantsOf(job, madeUpSituations(size, isScattered));
      yield {
        name,
        scene: `${size} ships`,
        size,
        isDetail: isScattered,
        jobs: situationCount(size),
        variants,
      };
    }
    if (isScattered) continue;
    for (const [index, turns] of games.entries()) {
      yield {
        name,
        scene: recordings[index].name,
        jobs: turns.length,
        variants: (): Variants => variantsOf(job, turns),
      };
    }
  }
};
