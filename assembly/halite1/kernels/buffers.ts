import { MAX_AREA } from "../../grid/torus";
import { reserve } from "../../shared/memory";

/** Tables of moves hold this many entries for each square: still, north, east, south, west. */
export const STEPS: i32 = 5;

export const destinations: StaticArray<i32> = reserve<i32>(MAX_AREA * STEPS);
export const gains: StaticArray<f64> = reserve<f64>(MAX_AREA * STEPS);
export const odds: StaticArray<f64> = reserve<f64>(MAX_AREA * STEPS);
export const worth: StaticArray<f64> = reserve<f64>(MAX_AREA);
export const enemyWorth: StaticArray<f64> = reserve<f64>(MAX_AREA);

/** Each square's own on the way in, and its tunnel's on the way out. */
export const costs: StaticArray<f64> = reserve<f64>(MAX_AREA);
export const yields: StaticArray<f64> = reserve<f64>(MAX_AREA);
