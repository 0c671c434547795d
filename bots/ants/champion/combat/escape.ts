import type { Step } from "halyard/ants";
import type { Assignment } from "../jobs/dispatcher.js";
import type { Situation } from "../situation.js";
import { endsFrom } from "../steps.js";

/** A pursuer fewer steps away than this is in range. */
const SAFE_GAP = 3;
/** Each costs five searches. */
const MOST_FUGITIVES = 32;

/** The fight search sees one turn. This keeps outnumbered ants from backing into corners over several. */
export function avoidCorners(situation: Situation, assignments: readonly Assignment[]): void {
  const { turn, enemies, toEnemies } = situation;
  const { grid, parameters } = turn;
  const alert = assignments.filter(
    ({ ant, job }: Assignment): boolean =>
      job !== "guard" && toEnemies.distance(ant.square) <= parameters.cornerRange,
  );
  const squares = alert.map(({ ant }: Assignment): number => ant.square);
  const theirs = grid.countAround(grid.bitboard(enemies), squares, { radius2: parameters.pursuerRadius2 });
  const ours = grid.countAround(grid.bitboard(turn.squaresOf(turn.myAnts)), squares, {
    radius2: parameters.escortRadius2,
  });
  const oddsOf = (index: number): number => theirs[index] / ours[index];
  const fugitives = [...alert.keys()]
    .filter((index: number): boolean => oddsOf(index) > 1)
    .sort((first: number, second: number): number => oddsOf(second) - oddsOf(first));
  for (const index of fugitives.slice(0, MOST_FUGITIVES)) {
    const { ant, gains } = alert[index];
    const penalty = parameters.cornerLoss * Math.min(1, oddsOf(index) - 1);
    endsFrom(turn, ant.square).forEach((end: number, step: number): void => {
      if (end >= 0) gains[step] -= penalty * (1 - roomFrom(situation, end) / parameters.roomWanted);
    });
  }
}

/** How many squares an ant could flee to from here with every enemy in pursuit, up to `roomWanted`. */
function roomFrom({ turn, water, toEnemies }: Situation, start: number): number {
  const { roomWanted, fleeTurns } = turn.parameters;
  const room: Set<number> = new Set([start]);
  let ring = [start];
  for (let time = 2; time <= fleeTurns && room.size < roomWanted; time++) {
    const next: number[] = [];
    for (const square of ring) {
      for (let step = 1; step <= 4; step++) {
        const end = turn.grid.neighbour(square, step as Step);
        if (water[end] !== 0 || toEnemies.distance(end) - time < SAFE_GAP || room.has(end)) continue;
        room.add(end);
        next.push(end);
      }
    }
    ring = next;
  }
  return Math.min(room.size, roomWanted);
}
