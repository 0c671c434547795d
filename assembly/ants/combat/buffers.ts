import { reserve } from "../../shared/memory";

/** On each side. */
export const MAX_ANTS: i32 = 1024;
/** Staying, and the four directions. */
export const STEP_COUNT: i32 = 5;

// What the host fills. A set of replies is a word with one bit for each.
export const fighterSquares: StaticArray<i32> = reserve<i32>(MAX_ANTS);
/** By fighter and step: what it is worth alive after that step, or -Infinity if it may not take it. */
export const stakes: StaticArray<f64> = reserve<f64>(MAX_ANTS * STEP_COUNT);
export const foeSquares: StaticArray<i32> = reserve<i32>(MAX_ANTS);
export const foeOwners: StaticArray<i32> = reserve<i32>(MAX_ANTS);
export const foeWorths: StaticArray<f64> = reserve<f64>(MAX_ANTS);
/** By foe and step: the replies in which it takes that step. */
export const foeSteps: StaticArray<i32> = reserve<i32>(MAX_ANTS * STEP_COUNT);

// What it reads afterwards: the plan, and the replies in which each ant dies.
export const steps: StaticArray<i32> = reserve<i32>(MAX_ANTS);
export const fighterDeaths: StaticArray<i32> = reserve<i32>(MAX_ANTS);
export const foeDeaths: StaticArray<i32> = reserve<i32>(MAX_ANTS);
