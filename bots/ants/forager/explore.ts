import { marchOn } from "./errands.js";
import type { ForagerTurn } from "./parameters.js";

function postsUnseenSince(turn: ForagerTurn, since: number): number[] {
  const { grid, water, lastSeen } = turn;
  const { postSpacing } = turn.parameters;
  const posts: number[] = [];
  for (let y = 0; y < grid.height; y += postSpacing) {
    for (let x = 0; x < grid.width; x += postSpacing) {
      const square = grid.square(x, y);
      if (water[square] === 0 && lastSeen[square] < since) posts.push(square);
    }
  }
  return posts;
}

/** Sends one ant to each nearby post that has been out of sight for a while. */
export function scout(turn: ForagerTurn): void {
  const { staleAfter, scoutRange } = turn.parameters;
  const posts = postsUnseenSince(turn, Math.max(1, turn.number - staleAfter));
  turn.navigate(turn.nearestPairs(turn.idleAnts(), posts, { limit: scoutRange }));
}

/** Sends every idle ant towards ground that has never been seen, where the enemy's hills must be. */
export function explore(turn: ForagerTurn): void {
  if (turn.idleAnts().length > 0) marchOn(turn, neverSeen(turn));
}

/** Apart from its caller, which V8 would otherwise compile in mid-loop and throw away again on every turn. */
function neverSeen({ lastSeen }: ForagerTurn): number[] {
  const squares: number[] = [];
  for (let square = 0; square < lastSeen.length; square++) if (lastSeen[square] === 0) squares.push(square);
  return squares;
}
