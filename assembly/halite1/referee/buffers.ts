import { reserve } from "../../shared/memory";

export const MAX_PLAYERS: i32 = 6;
export const SPACE: u8 = 0x20;
export const ZERO: u8 = 0x30;

/** By player id. */
export const territories: StaticArray<i32> = reserve<i32>(MAX_PLAYERS + 1);

/** A line of the protocol, in or out. An order for every square of the largest map is far shorter. */
export const text: StaticArray<u8> = reserve<u8>((4 << 20) + 2);
