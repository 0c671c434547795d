/** On each side. */
export const MAX_ANTS: number = 1024;
/** Staying, and the four directions. */
export const STEP_COUNT: number = 5;

// What the host fills. A set of replies is a word with one bit for each.
export const fighterSquares: Int32Array = new Int32Array(MAX_ANTS);
/** By fighter and step: what it is worth alive after that step, or -Infinity if it may not take it. */
export const stakes: Float64Array = new Float64Array(MAX_ANTS * STEP_COUNT);
export const foeSquares: Int32Array = new Int32Array(MAX_ANTS);
export const foeOwners: Int32Array = new Int32Array(MAX_ANTS);
export const foeWorths: Float64Array = new Float64Array(MAX_ANTS);
/** By foe and step: the replies in which it takes that step. */
export const foeSteps: Int32Array = new Int32Array(MAX_ANTS * STEP_COUNT);

// What it reads afterwards: the plan, and the replies in which each ant dies.
export const steps: Int32Array = new Int32Array(MAX_ANTS);
export const fighterDeaths: Int32Array = new Int32Array(MAX_ANTS);
export const foeDeaths: Int32Array = new Int32Array(MAX_ANTS);
