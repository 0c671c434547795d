import { MAX_AREA, mapArea } from "../../grid/torus";
import { roll, rollShare, seedDice } from "../../shared/dice";
import { reserve } from "../../shared/memory";
import { moves, owners, productions, strengths } from "../board";
import { destinations, gains, STEPS } from "./buffers";
import { addLoad, clearLoads, loads, PIECE, priceLoad, strengthOf } from "./outcome";
import { sampleReplies, threatFlags } from "./replies";

/** The loss that the first sweep may accept, as a share of the moved piece's strength. */
const HEAT: f64 = 0.2;

const pieces: StaticArray<i32> = reserve<i32>(MAX_AREA);
/** Pieces that the search moves: those in reach of an enemy, caught in a jam, or forbidden to stay. */
const isAwake: StaticArray<u8> = reserve<u8>(MAX_AREA);
let player: i32 = 0;

/** Improves `moves` by annealing, one piece or two at a time, and ends with each piece's best answer. */
export function fight(me: i32, damageWorth: f64, sweeps: i32, seed: i32): void {
  player = me;
  seedDice(seed);
  sampleReplies(me);
  clearLoads(damageWorth);
  const count = placePieces();
  for (let sweep = 0; sweep < sweeps; sweep++) {
    const heat = (HEAT * <f64>(sweeps - 1 - sweep)) / <f64>sweeps;
    for (let index = 0; index < count; index++) {
      if (wakes(pieces[index])) tryChange(pieces[index], heat);
    }
  }
  for (let pass = 0; pass < 2; pass++) {
    for (let index = 0; index < count; index++) if (wakes(pieces[index])) settle(pieces[index]);
  }
}

function placePieces(): i32 {
  let count = 0;
  for (let square = 0; square < mapArea; square++) {
    if (<i32>owners[square] !== player) continue;
    pieces[count++] = square;
    if (!isAllowed(square, moves[square])) moves[square] = 0;
    addLoad(square, PIECE);
    addLoad(targetOf(square), loadOf(square, moves[square]));
    let threats = 0;
    for (let step = 0; step < STEPS; step++) threats |= threatFlags[destinations[square * STEPS + step]];
    isAwake[square] = <u8>(threats !== 0 || !isAllowed(square, moves[square]));
  }
  return count;
}

function isAllowed(square: i32, step: i32): bool {
  return gains[square * STEPS + step] > -Infinity;
}

function targetOf(square: i32): i32 {
  return destinations[square * STEPS + <i32>moves[square]];
}

function loadOf(square: i32, step: i32): i32 {
  return PIECE + min(255, <i32>strengths[square] + (step === 0 ? <i32>productions[square] : 0));
}

function wakes(square: i32): bool {
  if (strengthOf(loads[inline.always(targetOf(square))]) > 255) isAwake[square] = 1;
  return isAwake[square] !== 0;
}

/** Takes a piece off the board, and returns the change in the score. */
function lift(square: i32): f64 {
  const step = <i32>moves[square];
  const change = priceLoad(inline.always(targetOf(square)), -inline.always(loadOf(square, step)));
  addLoad(inline.always(targetOf(square)), -inline.always(loadOf(square, step)));
  return change - gains[square * STEPS + step];
}

/** The change in the score if a lifted piece took this step. */
function priceStep(square: i32, step: i32): f64 {
  const move = square * STEPS + step;
  return priceLoad(destinations[move], inline.always(loadOf(square, step))) + gains[move];
}

function drop(square: i32, step: i32): void {
  moves[square] = <u8>step;
  addLoad(inline.always(targetOf(square)), inline.always(loadOf(square, step)));
}

function bestStep(square: i32): i32 {
  let best = 0;
  let highest: f64 = -Infinity;
  for (let step = 0; step < STEPS; step++) {
    if (!isAllowed(square, step)) continue;
    const score = priceStep(square, step);
    if (score <= highest) continue;
    best = step;
    highest = score;
  }
  return best;
}

function settle(square: i32): void {
  lift(square);
  drop(square, bestStep(square));
}

/** A random step. If it loses, a piece near its end may save it by making room, joining in or following. */
function tryChange(square: i32, heat: f64): void {
  const oldStep = <i32>moves[square];
  const step = (oldStep + 1 + roll(STEPS - 1)) % STEPS;
  if (!isAllowed(square, step)) return;
  const tolerance = heat * <f64>strengths[square] * rollShare();
  const change = lift(square) + priceStep(square, step) + tolerance;
  if (change > 0) {
    drop(square, step);
    return;
  }
  const partner = partnerFor(square, step);
  if (partner === square) {
    drop(square, oldStep);
    return;
  }
  drop(square, step);
  const lifted = lift(partner);
  const answer = bestStep(partner);
  if (change + lifted + priceStep(partner, answer) > 0) {
    drop(partner, answer);
    isAwake[partner] = 1;
    return;
  }
  drop(partner, moves[partner]);
  addLoad(targetOf(square), -loadOf(square, step));
  drop(square, oldStep);
}

/** A piece at most two steps from where this one is going, and strong enough to matter; or else this one. */
function partnerFor(square: i32, step: i32): i32 {
  const end = destinations[square * STEPS + step];
  let partner = destinations[end * STEPS + roll(STEPS)];
  if (roll(3) === 0) partner = destinations[partner * STEPS + 1 + roll(STEPS - 1)];
  const matters = <i32>owners[partner] === player && 4 * <i32>strengths[partner] > <i32>strengths[square];
  return matters ? partner : square;
}
