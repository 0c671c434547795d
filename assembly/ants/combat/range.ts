import { columnOf, gap, mapHeight, mapWidth, neighbour, rowOf } from "../../grid/torus";
import { foeSquares, foeSteps, STEP_COUNT } from "./buffers";

export function destination(square: i32, step: i32): i32 {
  return step === 0 ? square : neighbour(square, step);
}

/** Whether two squares are within the radius once `slack` steps have closed the gap between them. */
export function isInRange(first: i32, second: i32, radius2: i32, slack: i32): bool {
  let across = inline.always(gap(columnOf(first), columnOf(second), mapWidth));
  let down = inline.always(gap(rowOf(first), rowOf(second), mapHeight));
  for (let step = 0; step < slack && across + down > 0; step++) {
    if (across > down) across--;
    else down--;
  }
  return across * across + down * down <= radius2;
}

/** The replies in which the foe ends within range of the square. */
export function repliesInRange(foe: i32, square: i32, radius2: i32): i32 {
  let replies = 0;
  for (let step = 0; step < STEP_COUNT; step++) {
    if (isInRange(destination(foeSquares[foe], step), square, radius2, 0))
      replies |= foeSteps[foe * STEP_COUNT + step];
  }
  return replies;
}
