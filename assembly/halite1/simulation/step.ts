import { loadVector } from "../../shared/memory";
import { playBoard } from "./board";
import {
  ALIVE,
  areaOf,
  DEATH_TURNS,
  IS_OVER,
  OWNERS,
  PLAYER_COUNT,
  productionsOf,
  setWord,
  TERRITORIES,
  TERRITORY_SUMS,
  TURN_LIMIT,
  TURNS_PLAYED,
  wordOf,
} from "./state";

/** Plays one turn in place. `orders` holds a direction for each square, whoever owns it. */
export function step(state: StaticArray<u8>, orders: StaticArray<u8>): void {
  playBoard(state, orders);
  setWord(state, TURNS_PLAYED, wordOf(state, TURNS_PLAYED) + 1);
  takeStock(state);
  for (let seat = 0; seat < wordOf(state, PLAYER_COUNT); seat++) {
    setWord(
      state,
      TERRITORY_SUMS + seat,
      wordOf(state, TERRITORY_SUMS + seat) + wordOf(state, TERRITORIES + seat),
    );
  }
}

/** Brings the territories, the deaths and the end of the game up to date with the board. */
export function takeStock(state: StaticArray<u8>): void {
  const playerCount = wordOf(state, PLAYER_COUNT);
  const turnsPlayed = wordOf(state, TURNS_PLAYED);
  let living = 0;
  for (let seat = 0; seat < playerCount; seat++) {
    const territory = countSquares(state, seat + 1);
    setWord(state, TERRITORIES + seat, territory);
    if (territory > 0) {
      living++;
      setWord(state, DEATH_TURNS + seat, ALIVE);
    } else if (wordOf(state, DEATH_TURNS + seat) === ALIVE) setWord(state, DEATH_TURNS + seat, turnsPlayed);
  }
  // A lone bot's game lasts while there is production to take, even if the bot is out.
  const isDecided = playerCount > 1 ? living < 2 : turnsPlayed > 0 && !hasNeutralProduction(state);
  setWord(state, IS_OVER, i32(isDecided || turnsPlayed >= wordOf(state, TURN_LIMIT)));
}

function countSquares(state: StaticArray<u8>, player: i32): i32 {
  const end = OWNERS + areaOf(state);
  let count = 0;
  let at = OWNERS;
  if (ASC_FEATURE_SIMD) {
    const id = i8x16.splat(<i8>player);
    for (; at + 16 <= end; at += 16) count += popcnt(i8x16.bitmask(i8x16.eq(loadVector<u8>(state, at), id)));
  }
  for (; at < end; at++) count += i32(<i32>state[at] === player);
  return count;
}

function hasNeutralProduction(state: StaticArray<u8>): bool {
  const area = areaOf(state);
  const productions = productionsOf(state);
  for (let square = 0; square < area; square++) {
    if (state[OWNERS + square] === 0 && state[productions + square] > 0) return true;
  }
  return false;
}
