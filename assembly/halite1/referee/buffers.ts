import { MAX_AREA } from "../../shared/grid/torus";
import { reserve } from "../../shared/memory";

export const MAX_PLAYERS: i32 = 6;
export const SPACE: u8 = 0x20;
export const ZERO: u8 = 0x30;

// The board, row-major.
export const owners: StaticArray<u8> = reserve<u8>(MAX_AREA);
export const strengths: StaticArray<u8> = reserve<u8>(MAX_AREA);
export const productions: StaticArray<u8> = reserve<u8>(MAX_AREA);
export const moves: StaticArray<u8> = reserve<u8>(MAX_AREA);

/** By player id. */
export const territories: StaticArray<i32> = reserve<i32>(MAX_PLAYERS + 1);

/** A line of the protocol, in or out. The host knows it as 4 MiB long. */
export const text: StaticArray<u8> = reserve<u8>(4 << 20);
