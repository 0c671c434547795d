import type { Step } from "halyard/ants";
import type { Rows, View } from "halyard/ants/env";
import { COMBAT_COLUMNS, Combat } from "./combat.js";
import { type Errands, progress, STEPS, type Survey } from "./survey.js";

const ANT_COLUMNS = 19;
const MOVE_COLUMNS = 13;
export const WIDTH: number = ANT_COLUMNS + 4 * MOVE_COLUMNS + 5 * COMBAT_COLUMNS;

/** The squared radii within which ants count as a crowd, and as one battle. */
const CROWD = { radius2: 5 };
const BATTLE = { radius2: 50 };
/** An enemy hill this near comes before any errand. */
const RAID_RANGE = 10;

/** From 1 on the spot to 0 for no way at all. */
function nearness(distance: number): number {
  return distance < 0 ? 0 : 6 / (6 + distance);
}

function serves({ steps }: Errands, ant: number, step: Step): number {
  return (steps[ant] >> step) & 1;
}

/** What an ant faces by: each goal counts for more than all those after it. */
function appeal(ground: Survey, ant: number, step: Step, to: number): number {
  const from = ground.ants[ant];
  const raid = progress(ground.toEnemyHills, from, to);
  return (
    (ground.toEnemyHills.distance(from) <= RAID_RANGE ? 81 * raid : 0) +
    54 * (serves(ground.guards, ant, step) + serves(ground.food, ant, step)) +
    18 * serves(ground.posts, ant, step) +
    6 * raid +
    2 * progress(ground.toUnseen, from, to) +
    0.6 * progress(ground.toEnemies, from, to)
  );
}

/** Adds a row for each ant, and leaves in `frames` the steps that its actions stand for. */
export function describe(view: View, rows: Rows, ground: Survey, frames: (readonly Step[])[]): void {
  const { grid, water } = view;
  const { features } = rows;
  const { ants, guards, food, posts, alarm, toFood, toUnseen, toEnemies, toEnemyHills, toHome, toRaiders } =
    ground;
  const fields = [toFood, toUnseen, toEnemies, toEnemyHills, toHome, toRaiders];
  const errands = [guards, food, posts];
  const combat = new Combat(view, ants);
  const crowd = grid.coverage(ants, CROWD);
  const friends = grid.countAround(grid.bitboard(ants), ants, BATTLE);
  const foes = grid.countAround(grid.bitboard(view.squaresOf(view.enemyAnts)), ants, BATTLE);
  const costs = new Float64Array(STEPS.length);
  frames.length = 0;
  ants.forEach((square, ant) => {
    let open = 0;
    for (const step of STEPS) {
      const to = grid.neighbour(square, step);
      const isOpen = step === 0 || (water[to] === 0 && !view.hasFood(to));
      open |= Number(isOpen) << step;
      costs[step] = isOpen ? 0.01 * crowd[to] - appeal(ground, ant, step, to) : Number.POSITIVE_INFINITY;
    }
    const frame = grid.facing(costs);
    frames.push(frame);
    let column = rows.add(
      square,
      frame.reduce((mask: number, step, action) => mask | (((open >> step) & 1) << action), 0),
    );
    features[column++] = nearness(view.number / 20);
    features[column++] = nearness(ants.length / 5);
    features[column++] = nearness(view.enemyAnts.length / 2);
    features[column++] = Number(view.enemyHills.length > 0);
    features[column++] = Number(view.hillAt(square) !== null);
    features[column++] = nearness(friends[ant]);
    features[column++] = nearness(foes[ant]);
    features[column++] = (friends[ant] - foes[ant]) / (friends[ant] + foes[ant]);
    features[column++] = nearness(alarm);
    features[column++] = Number(Number.isFinite(alarm) && toHome.distance(square) < alarm);
    for (const { distances } of errands) features[column++] = nearness(distances[ant]);
    for (const field of fields) features[column++] = nearness(field.distance(square));
    for (let action = 0; action < frame.length; action++) {
      const step = frame[action];
      const to = grid.neighbour(square, step);
      const isOpen = (open >> step) & 1;
      if (isOpen) combat.describe(to, features, column);
      column += COMBAT_COLUMNS;
      if (step === 0) continue;
      if (!isOpen) {
        column += MOVE_COLUMNS;
        continue;
      }
      const hill = view.hillAt(to);
      features[column++] = 1;
      features[column++] = Number(view.myAntAt(to) !== null);
      features[column++] = hill === null ? 0 : hill.owner === view.me ? -1 : 1;
      features[column++] = (crowd[to] - crowd[square]) / 3;
      for (const errand of errands) features[column++] = serves(errand, ant, step);
      for (const field of fields) features[column++] = progress(field, square, to);
    }
  });
}
