import type { Frame, Terrain } from "../board.js";

export const REPLAY_VERSION = 11;
const ROOM_FOR_KEYS = 128;

/** All that a `.hlt` file holds. It has no seed, ranks or ejections. */
export interface Recording {
  readonly terrain: Terrain;
  /** In seat order. */
  readonly names: readonly string[];
  /** From the generated map on. */
  readonly frames: Frame[];
  /** `moves[i]` leads from `frames[i]` to `frames[i + 1]`. */
  readonly moves: Uint8Array[];
  /** A turn limit below the map's own. The official engine has none, and its viewer ignores the key. */
  readonly maxTurns?: number;
}

/** The official file, byte for byte: keys in alphabetical order and no white space. */
export function encodeRecording({ terrain, names, frames, moves, maxTurns }: Recording): Uint8Array {
  const { width, height, productions } = terrain;
  const grid = (cellAt: (square: number) => string | number): string => {
    const rows: string[] = [];
    for (let y = 0; y < height; y++) {
      const cells: (string | number)[] = [];
      for (let x = 0; x < width; x++) cells.push(cellAt(y * width + x));
      rows.push(`[${cells.join()}]`);
    }
    return `[${rows.join()}]`;
  };
  const layer = (values: Uint8Array): string => grid((square: number): number => values[square]);
  const board = ({ owners, strengths }: Frame): string =>
    grid((square: number): string => `[${owners[square]},${strengths[square]}]`);
  const rest = [
    `"num_frames":${frames.length}`,
    `"num_players":${names.length}`,
    `"player_names":${JSON.stringify(names)}`,
    `"productions":${layer(productions)}`,
    `"version":${REPLAY_VERSION}`,
    `"width":${width}`,
  ].join();
  // The text is never held whole beside its bytes, and pages of the buffer that stay unwritten take no memory.
  const mostPerTurn = (width + 1) * (height + 1) * "[6,255],255,".length;
  const file = Buffer.allocUnsafe(frames.length * mostPerTurn + Buffer.byteLength(rest) + ROOM_FOR_KEYS);
  let length = 0;
  const write = (text: string): void => {
    length += file.write(text, length);
  };
  write('{"frames":[');
  for (const [index, frame] of frames.entries()) write((index > 0 ? "," : "") + board(frame));
  write(`],"height":${height},${maxTurns === undefined ? "" : `"max_turns":${maxTurns},`}"moves":[`);
  for (const [index, orders] of moves.entries()) write((index > 0 ? "," : "") + layer(orders));
  write(`],${rest}}`);
  return file.subarray(0, length);
}
