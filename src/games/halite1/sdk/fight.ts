import { checkAtLeast, checkLength, checkWhole } from "../../../grid/checks.js";
import { NEUTRAL, STEPS } from "../board.js";
import { finiteLayer, isScore } from "./layers.js";
import { DIRECTIONS, type Direction, type Layer, type Square } from "./square.js";
import type { World } from "./world.js";

const DEFAULT_SWEEPS = 100;
const MAX_SWEEPS = 100_000;

/** A number for each move: a function, or a list by `5 * Square.index` plus the place in `DIRECTIONS`. */
export type MoveLayer = ((square: Square, direction: Direction) => number) | ArrayLike<number>;

/** Scores are in units of our own strength. */
export interface FightOptions {
  /** Added to the score when one of our squares makes the move; `-Infinity` forbids it. 0 by default. */
  readonly gain?: MoveLayer;
  /** How likely an enemy square's move is, beside its other four. All alike by default. */
  readonly odds?: MoveLayer;
  /** For holding the square after the turn. Its production by default. */
  readonly worth?: Layer;
  /** For removing an enemy piece from the square. Its production by default. */
  readonly enemyWorth?: Layer;
  /** For each unit of damage dealt. 1 by default. */
  readonly damageWorth?: number;
  /** The budget: changes tried for each piece in a fight or a jam. 100 by default. */
  readonly sweeps?: number;
}

export function fight(world: World, options: FightOptions, seed: number): void {
  const { me, owners, strengths, productions, moves } = world;
  const isEnemy = (square: Square): boolean => square.owner !== NEUTRAL && !square.isMine;
  const gains = moveTable(world, "gain", options.gain ?? ((): number => 0), isMine);
  const odds = moveTable(world, "odds", options.odds ?? ((): number => 1), isEnemy);
  for (let move = 0; move < gains.length; move++) {
    if (!isScore(gains[move]) && gains[move] !== Number.NEGATIVE_INFINITY)
      refuse(world, "gain", gains, move, "finite or -Infinity");
    if (!(odds[move] >= 0 && isScore(odds[move]))) {
      refuse(world, "odds", odds, move, "finite and 0 or more");
    }
  }
  const damageWorth = checkAtLeast("damageWorth", options.damageWorth ?? 1, 0);
  if (!isScore(damageWorth)) throw new RangeError("damageWorth must be finite");
  const orders = world.kernels.fight(world.layout, {
    me,
    owners,
    strengths,
    productions,
    moves,
    gains,
    odds,
    damageWorth,
    seed,
    worth: finiteLayer(world, "worth", options.worth ?? productions),
    enemyWorth: finiteLayer(world, "enemyWorth", options.enemyWorth ?? productions),
    sweeps: checkWhole("sweeps", options.sweeps ?? DEFAULT_SWEEPS, MAX_SWEEPS),
  });
  moves.set(orders);
}

function isMine(square: Square): boolean {
  return square.isMine;
}

/** A function is asked only about the squares that the table is read for. */
function moveTable(
  { squares }: World,
  name: string,
  layer: MoveLayer,
  isRead: (square: Square) => boolean,
): Float64Array {
  if (typeof layer !== "function") {
    checkLength(name, layer, squares.length * STEPS);
    return layer instanceof Float64Array ? layer : Float64Array.from(layer);
  }
  const table = new Float64Array(squares.length * STEPS);
  for (const square of squares) {
    if (!isRead(square)) continue;
    for (let step = 0; step < STEPS; step++)
      table[square.index * STEPS + step] = layer(square, DIRECTIONS[step]);
  }
  return table;
}

function refuse({ squares }: World, name: string, table: Float64Array, move: number, rule: string): never {
  const { x, y } = squares[Math.floor(move / STEPS)];
  throw new RangeError(
    `${name} must be ${rule}, not ${table[move]} for ${DIRECTIONS[move % STEPS]} at (${x}, ${y})`,
  );
}
