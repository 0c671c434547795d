import { gap, type Step, Torus } from "../../../../grid/torus.js";
import { foeSquares, foeSteps, STEP_COUNT } from "./buffers.js";

let torus: Torus = new Torus({ width: 1, height: 1 });

export function setSize(width: number, height: number): void {
  torus = new Torus({ width, height });
}

export function destination(square: number, step: number): number {
  return torus.neighbour(square, step as Step);
}

/** Whether two squares are within the radius once `slack` steps have closed the gap between them. */
export function isInRange(first: number, second: number, radius2: number, slack: number): boolean {
  let across = gap(torus.x(first), torus.x(second), torus.width);
  let down = gap(torus.y(first), torus.y(second), torus.height);
  for (let step = 0; step < slack && across + down > 0; step++) {
    if (across > down) across--;
    else down--;
  }
  return across * across + down * down <= radius2;
}

/** The replies in which the foe ends within range of the square. */
export function repliesInRange(foe: number, square: number, radius2: number): number {
  let replies = 0;
  for (let step = 0; step < STEP_COUNT; step++) {
    if (isInRange(destination(foeSquares[foe], step), square, radius2, 0))
      replies |= foeSteps[foe * STEP_COUNT + step];
  }
  return replies;
}
