import { InputError } from "../../../core/errors.js";
import type { Random } from "../../../core/random.js";
import type { Placement } from "./ants-map.js";
import { FLIP_COLS, FLIP_ROWS, imagesOf, type Motion, motion, type Symmetry } from "./symmetry.js";
import type { AntsTorus } from "./torus.js";

/** How a generated map repeats itself, and where the hills stand. */
export interface Layout {
  readonly symmetry: Symmetry;
  readonly hills: readonly Placement[];
}

/** No turn, a half turn, and two mirrors: the sets of orientations that fit a board of any size. */
const ORIENTATION_SETS: readonly (readonly number[])[] = [
  [0],
  [0, FLIP_ROWS | FLIP_COLS],
  [0, FLIP_ROWS, FLIP_COLS, FLIP_ROWS | FLIP_COLS],
];
const MIN_HILL_DISTANCE = 6;
const SQUARES_PER_EXTRA_HILL = 1200;
const MAX_EXTRA_HILLS = 2;
const SITES_TRIED = 24;

/** Every way to cover the board with `count` shifted copies of one tile, as the copies' corners. */
function lattices(torus: AntsTorus, count: number): number[][] {
  const found: number[][] = [];
  for (let down = 1; down <= count; down++) {
    const across = count / down;
    const height = torus.height / down;
    const width = torus.width / across;
    for (let slant = 0; slant < down; slant++) {
      const stagger = (slant * width) / down;
      if (![across, height, width, stagger].every(Number.isInteger)) continue;
      const corner = (tile: number): number =>
        torus.at((tile % down) * height, (tile % down) * stagger + Math.floor(tile / down) * width);
      found.push([...Array(count).keys()].map(corner));
    }
  }
  return found;
}

function symmetriesOf(torus: AntsTorus, playerCount: number): Symmetry[] {
  return ORIENTATION_SETS.flatMap((orientations: readonly number[]): Symmetry[] =>
    lattices(torus, playerCount / orientations.length).map(
      (corners: number[]): Symmetry =>
        corners.flatMap((corner: number): Motion[] =>
          orientations.map((orientation: number): Motion => motion(torus, 0, corner, orientation)),
        ),
    ),
  );
}

/** The distance between the two nearest hills. */
function spacing(torus: AntsTorus, { hills }: Layout): number {
  let least = Number.POSITIVE_INFINITY;
  for (const [index, hill] of hills.entries()) {
    for (const other of hills.slice(index + 1)) {
      least = Math.min(least, torus.distance2(hill.square, other.square));
    }
  }
  return Math.sqrt(least);
}

/** Gives every player one more hill, at the roomiest of a few random sites. */
function withHill(torus: AntsTorus, { symmetry, hills }: Layout, random: Random): Layout {
  const trial = (): Layout => {
    const added = imagesOf(symmetry, random.integer(torus.area)).map(
      (square: number, owner: number): Placement => ({ square, owner }),
    );
    return { symmetry, hills: [...hills, ...added] };
  };
  return Array.from({ length: SITES_TRIED }, trial).reduce(
    (best: Layout, layout: Layout): Layout => (spacing(torus, layout) > spacing(torus, best) ? layout : best),
  );
}

export function chooseLayout(torus: AntsTorus, playerCount: number, random: Random): Layout {
  const refusal = (cause: string): InputError =>
    new InputError(`--size ${torus.width}x${torus.height} does not suit ${playerCount} players: ${cause}`);
  const layouts = symmetriesOf(torus, playerCount).map(
    (symmetry: Symmetry): Layout => withHill(torus, { symmetry, hills: [] }, random),
  );
  if (layouts.length === 0) {
    const tiles = playerCount / ([4, 2].find((turns: number): boolean => playerCount % turns === 0) ?? 1);
    throw refusal(`the map would not be symmetric; make the width or the height a multiple of ${tiles}`);
  }
  const widest = Math.max(...layouts.map((layout: Layout): number => spacing(torus, layout)));
  if (widest < MIN_HILL_DISTANCE) {
    throw refusal(`it is too small to keep their hills ${MIN_HILL_DISTANCE} squares apart`);
  }
  const enough = Math.max(MIN_HILL_DISTANCE, 0.75 * widest);
  let layout = random.pick(layouts.filter((each: Layout): boolean => spacing(torus, each) >= enough));
  const room = Math.min(MAX_EXTRA_HILLS, Math.floor(torus.area / playerCount / SQUARES_PER_EXTRA_HILL));
  for (let extra = random.integer(room + 1); extra > 0; extra--) {
    const fuller = withHill(torus, layout, random);
    if (spacing(torus, fuller) >= 3 * MIN_HILL_DISTANCE) layout = fuller;
  }
  return layout;
}
