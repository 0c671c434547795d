import type { Ship } from "./bodies.js";

const FREE = 0;

/** Each ship's place in a list, by id. A `Map` takes several times as long to fill, and slows as it grows. */
export class ShipIndex {
  private readonly ships: readonly Ship[];
  /** An open hash table of places plus one, at most half full. Its length is a power of two. */
  private readonly slots: Uint16Array;

  constructor(ships: readonly Ship[]) {
    this.ships = ships;
    this.slots = new Uint16Array(2 ** (33 - Math.clz32(ships.length)));
    for (let place = 0; place < ships.length; place++) this.slots[this.slotOf(ships[place].id)] = place + 1;
  }

  placeOf(id: number): number | undefined {
    const entry = this.slots[this.slotOf(id)];
    return entry === FREE ? undefined : entry - 1;
  }

  private slotOf(id: number): number {
    const { ships, slots } = this;
    const mask = slots.length - 1;
    // Ids come in long runs. An odd stride of the id's own gets out of a run that it lands in.
    const stride = (Math.imul(id, 0x9e3779b1) >>> 12) | 1;
    let slot = id & mask;
    while (slots[slot] !== FREE && ships[slots[slot] - 1].id !== id) slot = (slot + stride) & mask;
    return slot;
  }
}
