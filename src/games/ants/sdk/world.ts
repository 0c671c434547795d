import type { Bitboard } from "../../../grid/bitboard.js";
import type { Grid } from "../../../grid/grid.js";
import type { OwnedReport, Settings, Sightings, SquareReport } from "../protocol/message.js";
import { Colony } from "./colony.js";
import { Layer } from "./layer.js";
import { Ledger } from "./ledger.js";
import type { StateMaker } from "./tracked-ant.js";
import type { Ant, Hill, Place } from "./types.js";

/** What is in sight in one turn, our own ants aside. */
interface Sight {
  readonly visible: Bitboard;
  readonly enemyAnts: Ant[];
  readonly enemyDead: Ant[];
  readonly food: Place[];
  readonly hills: Hill[];
}

/** Everything that one bot knows of one game: what it sees now, and what it remembers under the fog. */
export class World<State = unknown> {
  readonly settings: Settings;
  readonly grid: Grid;
  readonly colony: Colony<State>;
  readonly ledger: Ledger = new Ledger();
  /** Whether it is shown everything, in sight or not. */
  readonly isScene: boolean;
  readonly water: Uint8Array;
  readonly lastSeen: Int32Array;
  readonly antLayer: Layer<Ant>;
  readonly foodLayer: Layer<Place>;
  readonly hillLayer: Layer<Hill>;
  turn: number = 0;
  visible: Bitboard;
  enemyAnts: Ant[] = [];
  enemyDead: Ant[] = [];
  food: Place[] = [];
  knownFood: Place[] = [];
  hills: Hill[] = [];

  constructor(
    settings: Settings,
    grid: Grid,
    makeState: StateMaker<State> | undefined,
    isScene: boolean,
    water: Uint8Array = new Uint8Array(grid.area),
  ) {
    this.settings = settings;
    this.isScene = isScene;
    this.grid = grid;
    this.colony = new Colony(grid, makeState);
    this.water = water;
    this.lastSeen = new Int32Array(grid.area);
    this.antLayer = new Layer(grid.area);
    this.foodLayer = new Layer(grid.area);
    this.hillLayer = new Layer(grid.area);
    this.visible = grid.bitboard([]);
  }

  update(turn: number, { water, ants, dead, food, hills }: Sightings): void {
    const { grid, knownFood: oldFood, hills: oldHills } = this;
    for (const { row, col } of water) this.water[grid.square(col, row)] = 1;
    const ourSquares = this.ourSquares(ants);
    this.colony.update(turn, ourSquares, this.ourSquares(dead));
    this.show(turn, {
      visible: grid.stamp(ourSquares, { radius2: this.settings.viewRadius2 }),
      enemyAnts: ants.filter(isEnemy).map(this.owned),
      enemyDead: dead.filter(isEnemy).map(this.owned),
      food: food.map(
        ({ row, col }: SquareReport): Place => ({ x: col, y: row, square: grid.square(col, row) }),
      ),
      hills: hills.map(this.owned),
    });
    this.ledger.update(this, oldFood, oldHills);
  }

  /** Call once the colony is up to date. */
  show(turn: number, { visible, enemyAnts, enemyDead, food, hills }: Sight): void {
    const { antLayer } = this;
    this.turn = turn;
    this.visible = visible;
    this.enemyAnts = enemyAnts;
    this.enemyDead = enemyDead;
    this.food = food;
    visible.fill(this.lastSeen, turn);
    antLayer.clear();
    for (const ant of this.colony.living) antLayer.set(ant.square, ant);
    for (const ant of enemyAnts) antLayer.set(ant.square, ant);
    this.knownFood = this.remember(food, this.knownFood, this.foodLayer);
    this.hills = this.remember(hills, this.hills, this.hillLayer);
  }

  /** What is in sight, then what was known before and is now out of sight. The layer is set to the same. */
  private remember<Thing extends Place>(seen: Thing[], known: Thing[], layer: Layer<Thing>): Thing[] {
    layer.clear();
    for (const thing of seen) layer.set(thing.square, thing);
    const hidden = known.filter(
      ({ square }: Thing): boolean => !this.visible.has(square) && !layer.has(square),
    );
    for (const thing of hidden) layer.set(thing.square, thing);
    return seen.concat(hidden);
  }

  private ourSquares(reports: readonly OwnedReport[]): number[] {
    const squares: number[] = [];
    for (const { row, col, owner } of reports) if (owner === 0) squares.push(this.grid.square(col, row));
    return squares;
  }

  private readonly owned = ({ row, col, owner }: OwnedReport): Ant & Hill => ({
    x: col,
    y: row,
    square: this.grid.square(col, row),
    owner,
  });
}

export function isEnemy({ owner }: { readonly owner: number }): boolean {
  return owner !== 0;
}
