import type { Random } from "../../../core/random.js";
import { Disc } from "./disc.js";
import { imagesOf } from "./symmetry.js";
import type { Terrain } from "./terrain.js";

/** The chance of opening a wall between rooms that are already joined, which makes a loop. */
const LOOP_CHANCE = 0.2;

/** Room centres, scattered symmetrically and kept apart. */
function scatterCentres({ torus, symmetry }: Terrain, random: Random): Set<number> {
  const elbowRoom = new Disc(torus, random.between(6, 8.5) ** 2);
  const isCrowded = new Uint8Array(torus.area);
  const centres = new Set<number>();
  for (const square of random.shuffle([...isCrowded.keys()])) {
    if (isCrowded[square]) continue;
    for (const centre of imagesOf(symmetry, square)) {
      centres.add(centre);
      for (const near of elbowRoom.around(centre)) isCrowded[near] = 1;
    }
  }
  return centres;
}

/** For each square, the centre of its room. */
function divideIntoRooms(terrain: Terrain, random: Random): Int32Array {
  const rooms = new Int32Array(terrain.torus.area);
  for (const [square, from] of terrain.torus.flood(scatterCentres(terrain, random), (): boolean => true)) {
    rooms[square] = square === from ? square : rooms[from];
  }
  return rooms;
}

/** Names the wall between two rooms. */
function wallBetween(room: number, other: number, area: number): number {
  return Math.min(room, other) * area + Math.max(room, other);
}

/** Kruskal's algorithm, opening each chosen wall for every player. Long walls go first: they make wide doors. */
function chooseOpenWalls({ torus, symmetry }: Terrain, rooms: Int32Array, random: Random): Set<number> {
  const { area } = torus;
  const lengths = new Map<number, number>();
  rooms.forEach((room: number, square: number): void => {
    for (const other of [rooms[torus.shift(square, 0, 1)], rooms[torus.shift(square, 1, 0)]]) {
      const wall = wallBetween(room, other, area);
      if (other !== room) lengths.set(wall, (lengths.get(wall) ?? 8 * random.next()) + 1);
    }
  });
  const joinedTo = Int32Array.from(rooms.keys());
  const rootOf = (room: number): number => {
    if (joinedTo[room] !== room) joinedTo[room] = rootOf(joinedTo[room]);
    return joinedTo[room];
  };
  const open = new Set<number>();
  const loopChance = LOOP_CHANCE / symmetry.length;
  for (const [wall] of [...lengths].sort((one: number[], other: number[]): number => other[1] - one[1])) {
    const [room, other] = [Math.floor(wall / area), wall % area];
    if (rootOf(room) === rootOf(other) && !random.chance(loopChance)) continue;
    for (const move of symmetry) {
      open.add(wallBetween(move(room), move(other), area));
      joinedTo[rootOf(move(room))] = rootOf(move(other));
    }
  }
  return open;
}

/** A maze: irregular rooms, walled off from all but a few of their neighbours. */
export function paintMaze(terrain: Terrain, random: Random): void {
  const { torus } = terrain;
  const rooms = divideIntoRooms(terrain, random);
  const open = chooseOpenWalls(terrain, rooms, random);
  const beside = new Disc(torus, 1);
  terrain.paint((square: number): boolean =>
    beside
      .around(square)
      .some(
        (next: number): boolean =>
          rooms[next] !== rooms[square] && !open.has(wallBetween(rooms[square], rooms[next], torus.area)),
      ),
  );
}
