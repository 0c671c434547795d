import type { Film } from "../../../core/film.js";
import type { Step } from "../../../grid/torus.js";
import { AntsTorus } from "../map/torus.js";
import type { AntEntry, FoodEntry, HillEntry } from "../replay/recording.js";
import { STEP_LETTERS } from "../rules/pieces.js";
import { type Scenes, subjectOfAnt } from "./scenes.js";

/** On the board in the frames from `from` up to, but not including, `until`. */
export interface Piece {
  readonly from: number;
  readonly until: number;
}

export interface Food extends Piece {
  readonly square: number;
}

export interface Hill extends Food {
  readonly seat: number;
}

export interface Ant extends Piece {
  /** Among its player's ants, as the SDK numbers them. */
  readonly id: number;
  readonly subject: number;
  readonly seat: number;
  readonly moves: string;
  /** Its square in each frame of its life, and then where it died. */
  readonly path: Int32Array;
}

export function isPresent({ from, until }: Piece, frame: number): boolean {
  return from <= frame && frame < until;
}

export function squareOf({ from, path }: Ant, frame: number): number {
  return path[Math.max(Math.min(frame - from, path.length - 1), 0)];
}

/** Every piece of a game, in a form that answers for any frame at once. */
export class Colonies {
  readonly torus: AntsTorus;
  readonly ants: readonly Ant[];
  readonly hills: readonly Hill[];
  readonly food: readonly Food[];
  private readonly terrain: string;

  constructor({ width, height, scenes }: Film<Scenes>) {
    const torus = new AntsTorus({ width, height });
    this.torus = torus;
    this.terrain = scenes.terrain;
    const ids = idsOf(scenes.ants);
    this.ants = scenes.ants.map(([row, col, from, until, seat, moves]: AntEntry, index: number): Ant => {
      const path = walk(torus, torus.at(row, col), moves);
      return { id: ids[index], subject: subjectOfAnt(scenes, index), seat, from, until, moves, path };
    });
    this.hills = scenes.hills.map(
      ([row, col, seat, until]: HillEntry): Hill => ({
        square: torus.at(row, col),
        seat,
        from: 0,
        until,
      }),
    );
    this.food = scenes.food.map(
      ([row, col, from, until]: FoodEntry): Food => ({ square: torus.at(row, col), from, until }),
    );
  }

  isWater(square: number): boolean {
    return this.terrain[square] === "%";
  }

  antsIn(frame: number): Ant[] {
    return this.ants.filter((ant: Ant): boolean => isPresent(ant, frame));
  }

  hillOn(square: number): Hill | undefined {
    return this.hills.find((hill: Hill): boolean => hill.square === square);
  }

  antOf(subject: number): Ant | undefined {
    return this.ants[subject - this.torus.area];
  }
}

/** In order of appearance in the player's input, which is row-major. */
function idsOf(ants: readonly AntEntry[]): number[] {
  const byAppearance = (one: number, other: number): number => {
    const [[row, col, born], [otherRow, otherCol, otherBorn]] = [ants[one], ants[other]];
    return born - otherBorn || row - otherRow || col - otherCol;
  };
  const counts: number[] = [];
  const ids: number[] = ants.map((): number => 0);
  for (const index of [...ants.keys()].sort(byAppearance)) {
    const [, , , , seat] = ants[index];
    ids[index] = counts[seat] ?? 0;
    counts[seat] = ids[index] + 1;
  }
  return ids;
}

function walk(torus: AntsTorus, start: number, moves: string): Int32Array {
  const path = new Int32Array(moves.length + 1).fill(start);
  for (let index = 0; index < moves.length; index++) {
    path[index + 1] = torus.neighbour(path[index], STEP_LETTERS.indexOf(moves[index]) as Step);
  }
  return path;
}
