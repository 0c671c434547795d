import { MAX_AREA } from "../../grid/torus";
import { roll } from "../../shared/dice";
import { reserve } from "../../shared/memory";
import { fighterSquares, MAX_ANTS, STEP_COUNT, stakes, steps } from "./buffers";
import { noteStep } from "./outcome";
import { destination } from "./range";

// The fighters' steps, with no two ending on one square, and a draft of changes that can be taken back.

const NOBODY: i32 = -1;

/** By fighter and step. */
const ends: StaticArray<i32> = reserve<i32>(MAX_ANTS * STEP_COUNT);
/** By square: the fighter that ends there. */
const holders: StaticArray<i32> = reserve<i32>(MAX_AREA);
const drafted: StaticArray<i32> = reserve<i32>(MAX_ANTS);
/** By fighter: its step before the draft, or -1 if the draft has not touched it. */
const formerSteps: StaticArray<i32> = reserve<i32>(MAX_ANTS);
let draftCount: i32 = 0;

/** Everyone stays. */
export function startPlan(fighterCount: i32): void {
  draftCount = 0;
  for (let fighter = 0; fighter < fighterCount; fighter++) {
    for (let step = 0; step < STEP_COUNT; step++) {
      ends[fighter * STEP_COUNT + step] = destination(fighterSquares[fighter], step);
      holders[ends[fighter * STEP_COUNT + step]] = NOBODY;
    }
  }
  for (let fighter = 0; fighter < fighterCount; fighter++) {
    steps[fighter] = 0;
    formerSteps[fighter] = -1;
    holders[fighterSquares[fighter]] = fighter;
  }
}

export function isDrafted(fighter: i32): bool {
  return formerSteps[fighter] >= 0;
}

/** The step is allowed, and the draft has not given its square to anyone. */
export function canTake(fighter: i32, step: i32): bool {
  const move = fighter * STEP_COUNT + step;
  const holder = holders[ends[move]];
  return stakes[move] !== -Infinity && (holder === NOBODY || !isDrafted(holder));
}

/** Drafts a step that `canTake` allows, and moves on whoever is in the way. False if one of them is trapped. */
export function shove(first: i32, firstStep: i32): bool {
  holders[ends[first * STEP_COUNT + steps[first]]] = NOBODY;
  let fighter = first;
  for (let step = firstStep; step >= 0; step = wayOut(fighter)) {
    const end = ends[fighter * STEP_COUNT + step];
    const displaced = holders[end];
    draft(fighter);
    steps[fighter] = step;
    holders[end] = fighter;
    if (displaced === NOBODY) return true;
    fighter = displaced;
  }
  draft(fighter);
  return false;
}

function draft(fighter: i32): void {
  formerSteps[fighter] = steps[fighter];
  drafted[draftCount++] = fighter;
}

/** A random step, more often than not to a free square if there is one; or -1. */
function wayOut(fighter: i32): i32 {
  const offset = roll(STEP_COUNT);
  const takesAny = roll(3) === 0;
  let crowded = -1;
  for (let index = 0; index < STEP_COUNT; index++) {
    const step = (index + offset) % STEP_COUNT;
    if (!canTake(fighter, step)) continue;
    if (takesAny || holders[ends[fighter * STEP_COUNT + step]] === NOBODY) return step;
    crowded = step;
  }
  return crowded;
}

/** Tells the outcome of the steps that the drafted fighters now have. */
export function noteDraft(): void {
  for (let index = 0; index < draftCount; index++) noteStep(drafted[index]);
}

export function revertDraft(): void {
  for (let index = 0; index < draftCount; index++)
    holders[ends[drafted[index] * STEP_COUNT + steps[drafted[index]]]] = NOBODY;
  for (let index = 0; index < draftCount; index++) {
    const fighter = drafted[index];
    steps[fighter] = formerSteps[fighter];
    holders[ends[fighter * STEP_COUNT + steps[fighter]]] = fighter;
  }
}

export function closeDraft(): void {
  while (draftCount > 0) formerSteps[drafted[--draftCount]] = -1;
}
