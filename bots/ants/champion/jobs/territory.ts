import type { Situation } from "../situation.js";
import type { Assignment } from "./dispatcher.js";

function signOf(offset: number, size: number): number {
  return 2 * Math.abs(offset) > size ? -Math.sign(offset) : Math.sign(offset);
}

/** New food goes to whoever is nearest. So whatever its job, an ant leans towards ground that it could win. */
export function spreadOut(
  { turn, toOurAnts, toEnemies }: Situation,
  assignments: readonly Assignment[],
): void {
  const { width, height, myAnts } = turn;
  const { elbowRoom, groundPull, claimRange, groundScale, borderWidth } = turn.parameters;
  const east = new Float64Array(myAnts.length);
  const south = new Float64Array(myAnts.length);
  for (let y = 0, square = 0; y < height; y++) {
    for (let x = 0; x < width; x++, square++) {
      const ours = toOurAnts.distance(square);
      if (ours > claimRange) continue;
      const owner = toOurAnts.source(square);
      const lead = toEnemies.distance(square) - ours;
      // Squares on the border with the enemy pull hardest.
      const pull = elbowRoom + 1 / (1 + (lead * lead) / (borderWidth * borderWidth));
      east[owner] += pull * signOf(x - myAnts[owner].x, width);
      south[owner] += pull * signOf(y - myAnts[owner].y, height);
    }
  }
  const gainOf = (squares: number): number => (groundPull * squares) / (groundScale + Math.abs(squares));
  for (const { ant, gains } of assignments) {
    const owner = toOurAnts.source(ant.square);
    gains[1] -= gainOf(south[owner]);
    gains[2] += gainOf(east[owner]);
    gains[3] += gainOf(south[owner]);
    gains[4] -= gainOf(east[owner]);
  }
}
