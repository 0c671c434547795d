import { reserve } from "../shared/memory";
import { DEGREES, MAX_BODIES, MAX_PLANETS, MAX_RESULTS } from "./limits";

// The arrays through which numbers enter and leave. src/games/halite2/kernels/core.ts lists them too.
export const cosines: StaticArray<f64> = reserve<f64>(DEGREES);
export const sines: StaticArray<f64> = reserve<f64>(DEGREES);
export const bodyX: StaticArray<f64> = reserve<f64>(MAX_BODIES);
export const bodyY: StaticArray<f64> = reserve<f64>(MAX_BODIES);
export const bodyKey: StaticArray<f64> = reserve<f64>(MAX_BODIES);
export const bodyVelocityX: StaticArray<f64> = reserve<f64>(MAX_BODIES);
export const bodyVelocityY: StaticArray<f64> = reserve<f64>(MAX_BODIES);
export const planetX: StaticArray<f64> = reserve<f64>(MAX_PLANETS);
export const planetY: StaticArray<f64> = reserve<f64>(MAX_PLANETS);
export const planetRadius: StaticArray<f64> = reserve<f64>(MAX_PLANETS);
export const targetX: StaticArray<f64> = reserve<f64>(MAX_BODIES);
export const targetY: StaticArray<f64> = reserve<f64>(MAX_BODIES);
export const targetKey: StaticArray<f64> = reserve<f64>(MAX_BODIES);
export const resultTime: StaticArray<f64> = reserve<f64>(MAX_RESULTS);
export const resultDistance: StaticArray<f64> = reserve<f64>(MAX_RESULTS);
export const goalShip: StaticArray<i32> = reserve<i32>(MAX_BODIES);
export const results: StaticArray<i32> = reserve<i32>(MAX_RESULTS);
export const resultPartner: StaticArray<i32> = reserve<i32>(MAX_RESULTS);
export const resultEnds: StaticArray<i32> = reserve<i32>(MAX_BODIES);
