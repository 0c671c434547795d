import type { MyAnt } from "halyard/ants";
import { Fog } from "../map/fog.js";
import type { Situation } from "../situation.js";
import type { Dispatcher } from "./dispatcher.js";

/** Each round can give a trip only to ants that are the nearest free ones to some post. */
const ROUNDS = 4;

interface Trip {
  readonly block: number;
  readonly ant: MyAnt;
  readonly cost: number;
  readonly amount: number;
}

/** Sends ants where they would uncover most for each step, while that is worth the walk. */
export function scout(situation: Situation, dispatcher: Dispatcher): void {
  const { turn, water } = situation;
  const { scoutOverhead, scoutPull, scoutYield, rivalsThrift } = turn.parameters;
  const leastYield = situation.rivals.size > 1 ? scoutYield * rivalsThrift : scoutYield;
  const fog = new Fog(situation);
  for (const { goal } of dispatcher.assignments)
    fog.clearAround(fog.blockAt(turn.grid.x(goal), turn.grid.y(goal)));
  for (let round = 0; round < ROUNDS; round++) {
    const free = dispatcher.free();
    const field = turn.grid.distanceField(turn.squaresOf(free), { blocked: water });
    const trips: Trip[] = [];
    fog.posts.forEach((post: number, block: number): void => {
      if (post < 0) return;
      const cost = field.distance(post) + scoutOverhead;
      const amount = fog.amountAround(block);
      if (amount >= leastYield * cost) trips.push({ block, ant: free[field.source(post)], cost, amount });
    });
    if (trips.length === 0) return;
    trips.sort(
      (first: Trip, second: Trip): number => second.amount / second.cost - first.amount / first.cost,
    );
    const posts: Map<MyAnt, number> = new Map();
    for (const { block, ant, amount } of trips) {
      if (posts.has(ant) || fog.posts[block] < 0 || fog.amountAround(block) < amount) continue;
      posts.set(ant, fog.posts[block]);
      fog.clearAround(block);
    }
    dispatcher.send("scout", [...posts.keys()], [...posts.values()], scoutPull);
  }
}
