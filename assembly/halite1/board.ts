import { MAX_AREA } from "../grid/torus";
import { reserve } from "../shared/memory";

// The board, row-major.
export const owners: StaticArray<u8> = reserve<u8>(MAX_AREA);
export const strengths: StaticArray<u8> = reserve<u8>(MAX_AREA);
export const productions: StaticArray<u8> = reserve<u8>(MAX_AREA);
export const moves: StaticArray<u8> = reserve<u8>(MAX_AREA);
