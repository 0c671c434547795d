import type { Frame } from "../board.js";

/** Every layer is row-major. */
export interface Scenes {
  readonly productions: readonly number[];
  /** By frame. */
  readonly owners: readonly (readonly number[])[];
  /** By frame, each strength less the one before it, modulo 256. Steady growth compresses well. */
  readonly growth: readonly (readonly number[])[];
  readonly moves: readonly (readonly number[])[];
}

export function packFrames(frames: readonly Frame[]): Pick<Scenes, "owners" | "growth"> {
  return {
    owners: frames.map(({ owners }: Frame): number[] => Array.from(owners)),
    growth: frames.map(({ strengths }: Frame, frame: number): number[] => {
      const before = frames[frame - 1]?.strengths ?? [];
      return Array.from(
        strengths,
        (now: number, square: number): number => (now - (before[square] ?? 0)) & 255,
      );
    }),
  };
}

export function unpackFrames({ owners, growth }: Scenes): Frame[] {
  const strengths = new Uint8Array(growth[0].length);
  return growth.map((changes: readonly number[], frame: number): Frame => {
    for (let square = 0; square < strengths.length; square++) strengths[square] += changes[square];
    return { owners: new Uint8Array(owners[frame]), strengths: strengths.slice() };
  });
}
