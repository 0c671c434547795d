import type { Size } from "../../../core/match.js";

/** How a map is made of one tile for each player. */
export interface Tiling extends Size {
  /** A wide map has at least as many columns of tiles as rows, and shifts its columns against each other. */
  readonly isWide: boolean;
  readonly columns: number;
  readonly rows: number;
  readonly tile: Size;
}

export function planTiling(requested: Size, playerCount: number, isWide: boolean): Tiling {
  let fewer = Math.floor(Math.sqrt(playerCount));
  while (playerCount % fewer !== 0) fewer--;
  const [columns, rows] = isWide ? [playerCount / fewer, fewer] : [fewer, playerCount / fewer];
  const tile = { width: Math.floor(requested.width / columns), height: Math.floor(requested.height / rows) };
  if (isWide) tile.height -= tile.height % playerCount;
  else tile.width -= tile.width % playerCount;
  return { isWide, columns, rows, tile, width: tile.width * columns, height: tile.height * rows };
}

export interface Source {
  /** Row-major, within the tile. */
  readonly cell: number;
  /** The player whose tile this is. */
  readonly playerId: number;
}

/** Where each square of the map comes from, once tiles are shifted by `shiftSteps` and mirrored. */
export function layOut(tiling: Tiling, shiftSteps: number): Source[] {
  const { isWide, columns, rows, tile, width, height } = tiling;
  const shift = shiftSteps * Math.floor(isWide ? height / columns : width / rows);
  const sources: Source[] = [];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const shiftedX = isWide ? x : (x + Math.floor(y / tile.height) * shift) % width;
      const shiftedY = isWide ? (y + Math.floor(x / tile.width) * shift) % height : y;
      sources.push({
        cell:
          withinTile(shiftedY, tile.height, rows) * tile.width + withinTile(shiftedX, tile.width, columns),
        playerId: Math.floor(shiftedY / tile.height) * columns + Math.floor(shiftedX / tile.width) + 1,
      });
    }
  }
  return sources;
}

function withinTile(position: number, tileLength: number, tileCount: number): number {
  const isMirrored = tileCount % 2 === 0 && Math.floor(position / tileLength) % 2 === 1;
  return isMirrored ? tileLength - 1 - (position % tileLength) : position % tileLength;
}
