import { reserve } from "../../shared/memory";

export const SPACE: u8 = 0x20;
export const ZERO: u8 = 0x30;

/** A line of the protocol, in or out. An order for every square of the largest map is far shorter. */
export const text: StaticArray<u8> = reserve<u8>((4 << 20) + 2);
