import type { MyAnt } from "halyard/ants";
import type { Situation } from "../situation.js";
import type { Dispatcher } from "./dispatcher.js";
import type { Jams } from "./jams.js";

export interface Mission {
  readonly goal: number;
  /** A square on the way there. The shortest walk to the goal itself may lead back into a jam. */
  readonly waypoint: number;
  readonly lastTurn: number;
}

/**
 * Sends all that are left to the enemy's hills, or to where the front is short of ants. The front changes
 * with every turn, so ants far behind it keep their goals for a while: they would otherwise only dither.
 */
export function march(
  situation: Situation,
  dispatcher: Dispatcher,
  missions: WeakMap<MyAnt, Mission>,
  jams: Jams,
): void {
  const { turn, toEnemies } = situation;
  const { marchPull, missionTurns, arrivalRange, waypointRange } = turn.parameters;
  jams.update(turn, dispatcher.free());
  const committed: Map<MyAnt, Mission> = new Map();
  for (const ant of dispatcher.free()) {
    const mission = missions.get(ant);
    if (mission === undefined || turn.number > mission.lastTurn) continue;
    if (Math.min(toEnemies.distance(ant.square), turn.distance(ant, mission.waypoint)) > arrivalRange)
      committed.set(ant, mission);
  }
  const kept = [...committed.values()];
  const waypoints = kept.map(({ waypoint }: Mission): number => waypoint);
  dispatcher.send("march", [...committed.keys()], waypoints, marchPull);

  const free = dispatcher.free();
  if (free.length === 0) return;
  const { goals, starts } = goalsOf(
    situation,
    kept.map(({ goal }: Mission): number => goal),
  );
  const field = turn.grid.costField(goals, crossingCosts(situation, jams), { starts });
  for (const ant of free) {
    const goal = goals[field.source(ant.square)] ?? ant.square;
    const isBehindFront = toEnemies.distance(ant.square) > arrivalRange;
    const waypoint = isBehindFront ? (field.pathFrom(ant.square)?.[waypointRange] ?? goal) : goal;
    missions.set(ant, { goal, waypoint, lastTurn: turn.number + turn.random.integer(2 * missionTurns + 1) });
    dispatcher.follow("march", ant, goal, field, marchPull, Number.NEGATIVE_INFINITY);
  }
}

/** Where a march may go, and how many steps farther each of those counts as. */
function goalsOf(situation: Situation, reinforced: readonly number[]): { goals: number[]; starts: number[] } {
  const { turn, enemies, enemyHills, prey } = situation;
  const { grid, parameters } = turn;
  const reach = { radius2: parameters.frontRadius2 };
  const theirs = grid.coverage(enemies, reach);
  const ours = grid.coverage([...turn.squaresOf(turn.myAnts), ...reinforced], reach);
  const unseen = enemyHills.length === 0 ? stalestSquares(situation) : [];
  return {
    goals: [...enemyHills, ...enemies, ...unseen],
    starts: [
      ...enemyHills.map((hill: number): number => (prey.has(hill) ? -parameters.preyPreference : 0)),
      ...enemies.map(
        (square: number): number =>
          parameters.frontDetour - parameters.shortageDraw * (theirs[square] - ours[square]),
      ),
      ...unseen.map((): number => parameters.unseenDetour),
    ],
  };
}

/** The land never seen, or else that seen longest ago. */
function stalestSquares({ turn: { lastSeen }, water, toOurAnts }: Situation): number[] {
  let squares: number[] = [];
  let earliest = Number.POSITIVE_INFINITY;
  for (let square = 0; square < lastSeen.length; square++) {
    if (water[square] !== 0 || lastSeen[square] > earliest || toOurAnts.source(square) < 0) continue;
    if (lastSeen[square] < earliest) squares = [];
    earliest = lastSeen[square];
    // A third of the squares mark out the same ground, for a third of the cost.
    if (square % 3 === 0 || squares.length === 0) squares.push(square);
  }
  return squares;
}

/** Dearer where enemies stand and friends are held up, so that a column flows round a fight and widens it. */
function crossingCosts({ turn, water, enemies }: Situation, { delays }: Jams): Float64Array {
  const { threatCost, jamCost } = turn.parameters;
  const threats = turn.grid.coverage(enemies, { radius2: turn.settings.attackRadius2, steps: 1 });
  const costs = new Float64Array(water.length);
  for (let square = 0; square < costs.length; square++) {
    costs[square] = water[square]
      ? Number.POSITIVE_INFINITY
      : 1 + threatCost * threats[square] + jamCost * delays[square];
  }
  return costs;
}
