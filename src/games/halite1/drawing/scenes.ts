import { inflateSync } from "fflate";
import { bytesOf } from "../../../drawing/base64.js";
import type { Frame } from "../board.js";

/**
 * Every layer is row-major. A reel is one layer for each frame, end to end, deflated and in base64. In a reel of
 * changes, each byte is less the one in the frame before, modulo 256: steady growth compresses well.
 */
export interface Scenes {
  readonly productions: readonly number[];
  readonly ownerChanges: string;
  readonly strengthChanges: string;
  readonly moves: string;
  /** By seat: the turn in which it was ejected, if it was. */
  readonly ejections: readonly (number | null)[];
}

export function unpackFrames({ productions, ownerChanges, strengthChanges }: Scenes): Frame[] {
  const area = productions.length;
  const [owners, strengths] = [ownerChanges, strengthChanges].map((changes: string): Uint8Array[] => {
    const reel = unpack(changes);
    for (let at = area; at < reel.length; at++) reel[at] += reel[at - area];
    return cut(reel, area);
  });
  return owners.map(
    (layer: Uint8Array, frame: number): Frame => ({ owners: layer, strengths: strengths[frame] }),
  );
}

export function unpackMoves({ productions, moves }: Scenes): Uint8Array[] {
  return cut(unpack(moves), productions.length);
}

function unpack(reel: string): Uint8Array {
  return inflateSync(bytesOf(reel));
}

function cut(reel: Uint8Array, area: number): Uint8Array[] {
  return Array.from(
    { length: reel.length / area },
    (_: unknown, frame: number): Uint8Array => reel.subarray(frame * area, (frame + 1) * area),
  );
}
