import { MAX_AREA, mapArea } from "../../grid/torus";
import { copy, fillBytes, reserve } from "../../shared/memory";
import { moves, owners, productions, strengths } from "../board";
import { destinations, STEPS } from "../kernels/buffers";
import { gather } from "./gather";
import { arriving, fillGaps, march } from "./march";
import {
  addFronts,
  annex,
  openGap,
  readBoard,
  repriceTargets,
  sortTargets,
  spreadPrices,
  survey,
} from "./prices";
import { isClaimed, mine, SquareList } from "./state";

/** `takenAt` holds bytes. */
export const MAX_ROLLOUT_TURNS: i32 = 255;
/** A survey costs as much as many turns, so a rollout repeats it only when our land has grown by this factor. */
const SURVEY_GROWTH: f64 = 1.15;

/** A rollout's orders, one turn after another. */
export const script: StaticArray<u8> = reserve<u8>(MAX_ROLLOUT_TURNS * MAX_AREA);
/** The turn of a rollout, from 1, in which each square was taken; 0 if it was not. */
export const takenAt: StaticArray<u8> = reserve<u8>(MAX_AREA);

const entered: SquareList = new SquareList();
const isEntered: StaticArray<u8> = reserve<u8>(MAX_AREA);

function begin(me: i32): void {
  fillBytes<u8>(moves, mapArea, 0);
  fillBytes<u8>(isClaimed, mapArea, 0);
  fillBytes<i32>(arriving, mapArea, 0);
  survey(me);
  readBoard(me);
  repriceTargets();
}

function order(me: i32): void {
  gather(me);
  march();
  fillGaps(me);
}

export function expand(me: i32): void {
  begin(me);
  spreadPrices();
  addFronts();
  order(me);
}

/** Expands with nobody else moving, until either limit is reached. Returns the turns played. */
export function rollOut(me: i32, mostTurns: i32, mostLand: i32): i32 {
  const area = mapArea;
  begin(me);
  fillBytes<u8>(takenAt, area, 0);
  fillBytes<u8>(isEntered, area, 0);
  let surveyed = mine.length;
  let turns = 0;
  while (turns < mostTurns && mine.length < mostLand) {
    if (<f64>mine.length > SURVEY_GROWTH * <f64>surveyed) {
      surveyed = mine.length;
      survey(me);
      repriceTargets();
    } else sortTargets();
    spreadPrices();
    order(me);
    copy<u8>(script, turns * area, moves, 0, area);
    playAlone(me, ++turns);
  }
  return turns;
}

/** The rules, where no enemy is in reach. */
function playAlone(me: i32, turn: i32): void {
  const count = mine.length;
  entered.length = 0;
  for (let index = 0; index < count; index++) arriving[mine.squares[index]] = 0;
  for (let index = 0; index < count; index++) {
    const square = mine.squares[index];
    const to = destinations[square * STEPS + <i32>moves[square]];
    if (owners[to] === 0 && isEntered[to] === 0) {
      isEntered[to] = 1;
      arriving[to] = 0;
      entered.add(to);
    }
    arriving[to] += <i32>strengths[square] + (moves[square] === 0 ? <i32>productions[square] : 0);
  }
  for (let index = 0; index < count; index++)
    strengths[mine.squares[index]] = <u8>min(255, arriving[mine.squares[index]]);
  for (let index = 0; index < entered.length; index++) {
    const square = entered.squares[index];
    const left = min(255, arriving[square]) - <i32>strengths[square];
    if (left > 0 || strengths[square] === 0) {
      owners[square] = <u8>me;
      takenAt[square] = <u8>turn;
    }
    strengths[square] = <u8>abs(left);
    isEntered[square] = 0;
  }
  for (let index = 0; index < entered.length; index++) {
    const square = entered.squares[index];
    if (owners[square] !== 0) annex(square);
    else if (strengths[square] === 0) openGap(square);
  }
}
