import { FAVOUR_LIFE, RECORD_SIZE, SHIP_ID } from "#wasm/halite2";
import type { Navigation, Recollection } from "./types.js";

export const NO_RECOLLECTION: Recollection = { records: new Float64Array(0), favour: new Float64Array(3) };

/**
 * What one bot's navigator knew as a turn began, and what it has noted since. Every call of the turn reads the
 * former, so calling again, or after a call that the deadline stopped, gives the same moves.
 */
export class NavigationMemory {
  readonly recalled: Recollection;
  /** For the next turn. It is replaced in one assignment, and never changed. */
  noted: Recollection = NO_RECOLLECTION;

  constructor(recalled: Recollection = NO_RECOLLECTION) {
    this.recalled = recalled;
  }

  note({ shipIds, records, favour }: Navigation): void {
    const earlier = this.noted;
    this.noted = {
      records: earlier.records.length === 0 ? records : merged(earlier.records, new Set(shipIds), records),
      favour: favour[FAVOUR_LIFE] >= earlier.favour[FAVOUR_LIFE] ? favour : earlier.favour,
    };
  }
}

function merged(earlier: Float64Array, replacedIds: ReadonlySet<number>, later: Float64Array): Float64Array {
  const records = new Float64Array(later.length + earlier.length);
  records.set(later);
  let end = later.length;
  for (let start = 0; start < earlier.length; start += RECORD_SIZE) {
    if (replacedIds.has(earlier[start + SHIP_ID])) continue;
    for (let field = 0; field < RECORD_SIZE; field++) records[end++] = earlier[start + field];
  }
  return records.subarray(0, end);
}
