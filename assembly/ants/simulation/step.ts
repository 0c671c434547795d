// The rules of Ants. A kernel of your own can import `step` from here, and the layout from `layout.ts`.
import { moveAndFight } from "./ants";
import { countLead, endIfDue } from "./ending";
import { gather, markAllFood, placeDueFood } from "./food";
import { raze, spawn } from "./hills";
import { CONTEST_CUTOFF_SHARE, ENDING, PLAYING, TURN } from "./layout";
import { clearSquares } from "./squares";

/** The first half of a turn. The referee draws lots between hills after it, and deals food after the second. */
export function fight(state: StaticArray<i32>, orders: StaticArray<u8>): void {
  state[TURN] += 1;
  clearSquares();
  markAllFood(state);
  moveAndFight(state, orders);
  raze(state);
}

/** The second half. The squares must be marked as `fight` leaves them. */
export function grow(state: StaticArray<i32>, orders: StaticArray<u8>): void {
  spawn(state, orders);
  gather(state);
  placeDueFood(state);
}

/**
 * Plays one turn in place, unless the game is over, and says whether it goes on. `orders` has a step for each
 * ant's slot, and then a priority for each hill.
 */
export function step(state: StaticArray<i32>, orders: StaticArray<u8>): bool {
  if (state[ENDING] !== PLAYING) return false;
  fight(state, orders);
  grow(state, orders);
  countLead(state, CONTEST_CUTOFF_SHARE);
  endIfDue(state);
  return state[ENDING] === PLAYING;
}
