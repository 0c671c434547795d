import type { Field, Step } from "halyard/ants";
import type { View } from "halyard/ants/env";

export const STEPS: readonly Step[] = [0, 1, 2, 3, 4];
/** The longest walks, in steps, to food, to a look-out post, and from an enemy to our hill that alarms it. */
const FOOD_RANGE = 24;
const POST_RANGE = 14;
const ALARM_RANGE = 16;
/** Posts stand on a lattice, so that ants sent to different posts see different ground. */
const POST_SPACING = 6;
/** Turns out of sight after which a post is worth a look, for the food that has grown there. */
const STALE_TURNS = 16;

/** By ant: the length of its walk or -1, and the set of first steps. */
export interface Errands {
  readonly distances: Int32Array;
  readonly steps: Uint8Array;
  /** The ants that are still free. */
  readonly idle: readonly number[];
}

/** The fields and counts from which one turn's features are read. */
export interface Survey {
  readonly ants: readonly number[];
  /** Each raider, then each food and then each stale post is one ant's, nearest pairs first. */
  readonly guards: Errands;
  readonly food: Errands;
  readonly posts: Errands;
  /** The steps from the nearest raider to our hill. */
  readonly alarm: number;
  readonly toFood: Field;
  readonly toUnseen: Field;
  readonly toEnemies: Field;
  readonly toEnemyHills: Field;
  readonly toHome: Field;
  /** To the enemies that are near our hills. */
  readonly toRaiders: Field;
}

export function survey(view: View): Survey {
  const ants = view.squaresOf(view.myAnts);
  const toHome = view.distanceField(view.myHills, { limit: 2 * ALARM_RANGE });
  const raiders = view.squaresOf(view.enemyAnts).filter((square) => toHome.distance(square) <= ALARM_RANGE);
  const meetings = raiders.map((square) => toHome.pathFrom(square)?.[toHome.distance(square) >> 1] ?? square);
  const guards = errandsTo(view, ants, [...ants.keys()], meetings, ALARM_RANGE);
  const food = errandsTo(view, ants, guards.idle, view.squaresOf(view.knownFood), FOOD_RANGE);
  // The middle of a lake is never seen, and would be the oldest ground for good.
  const toAnts = view.distanceField(ants);
  const stale = stalePosts(view).filter((post) => toAnts.source(post) >= 0);
  const oldest = stale.reduce((turn, post) => Math.min(turn, view.lastSeen[post]), view.number);
  return {
    ants,
    guards,
    food,
    posts: errandsTo(view, ants, food.idle, stale, POST_RANGE),
    alarm: raiders.reduce(
      (least, square) => Math.min(least, toHome.distance(square)),
      Number.POSITIVE_INFINITY,
    ),
    toFood: view.distanceField(view.knownFood, { limit: FOOD_RANGE / 2 }),
    toUnseen: view.distanceField(stale.filter((post) => view.lastSeen[post] === oldest)),
    toEnemies: view.distanceField(view.enemyAnts),
    toEnemyHills: view.distanceField(view.enemyHills),
    toHome,
    toRaiders: view.distanceField(raiders, { limit: 2 * ALARM_RANGE }),
  };
}

/** 1 if the move nears the field's source, -1 if it leaves it. */
export function progress(field: Field, from: number, to: number): number {
  return Math.sign(field.distance(from) - field.distance(to)) || 0;
}

function errandsTo(
  { grid, water }: View,
  ants: readonly number[],
  free: readonly number[],
  targets: readonly number[],
  limit: number,
): Errands {
  const options = { blocked: water, limit };
  const seekers = free.map((ant) => ants[ant]);
  const pairs = grid.assign(seekers, targets, options);
  const routes = grid.routes(
    pairs.map(({ seeker }) => seekers[seeker]),
    pairs.map(({ target }) => targets[target]),
    options,
  );
  const errands = { distances: new Int32Array(ants.length).fill(-1), steps: new Uint8Array(ants.length) };
  pairs.forEach(({ seeker }, pair) => {
    errands.distances[free[seeker]] = routes.distances[pair];
    errands.steps[free[seeker]] = routes.steps[pair];
  });
  return { ...errands, idle: free.filter((ant) => errands.distances[ant] < 0) };
}

function stalePosts({ grid, water, lastSeen, number }: View): number[] {
  const since = Math.max(1, number - STALE_TURNS);
  const posts: number[] = [];
  // Every other row is shifted, so that no straight wall or corridor lies between the posts.
  for (let y = 0; y < grid.height; y += POST_SPACING / 2) {
    for (let x = y % POST_SPACING; x < grid.width; x += POST_SPACING) {
      const square = grid.square(x, y);
      if (water[square] === 0 && lastSeen[square] < since) posts.push(square);
    }
  }
  return posts;
}
