import { reserve } from "../shared/memory";
import { MAX_AREA, MAX_SIDE } from "./torus";

// What the host fills before a call.
export const firstList: StaticArray<i32> = reserve<i32>(MAX_AREA);
export const secondList: StaticArray<i32> = reserve<i32>(MAX_AREA);
export const outline: StaticArray<i32> = reserve<i32>(MAX_SIDE);
/** Labels, or obstacles. */
export const bytesIn: StaticArray<u8> = reserve<u8>(MAX_AREA);
export const realsIn: StaticArray<f64> = reserve<f64>(MAX_AREA);
export const startsIn: StaticArray<f64> = reserve<f64>(MAX_AREA);

// What it reads afterwards.
export const bytesOut: StaticArray<u8> = reserve<u8>(MAX_AREA);
export const wordsOut: StaticArray<i32> = reserve<i32>(MAX_AREA);
export const lengthsOut: StaticArray<i32> = reserve<i32>(MAX_AREA);
export const realsOut: StaticArray<f64> = reserve<f64>(MAX_AREA);

/** A bitboard, in or out. */
export const board: StaticArray<i32> = reserve<i32>(MAX_AREA / 32);
