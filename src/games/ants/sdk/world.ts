import type { Bitboard } from "../../../grid/bitboard.js";
import type { Grid } from "../../../grid/grid.js";
import type { OwnedReport, Settings, Sightings, SquareReport } from "../protocol/message.js";
import { Colony } from "./colony.js";
import { Layer } from "./layer.js";
import type { StateMaker } from "./tracked-ant.js";
import type { Ant, Hill, Place } from "./types.js";

/** Everything that one bot knows of one game: what it sees now, and what it remembers under the fog. */
export class World<State = unknown> {
  readonly settings: Settings;
  readonly grid: Grid;
  readonly colony: Colony<State>;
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

  constructor(settings: Settings, grid: Grid, makeState: StateMaker<State> | undefined) {
    this.settings = settings;
    this.grid = grid;
    this.colony = new Colony(grid, makeState);
    this.water = new Uint8Array(grid.area);
    this.lastSeen = new Int32Array(grid.area);
    this.antLayer = new Layer(grid.area);
    this.foodLayer = new Layer(grid.area);
    this.hillLayer = new Layer(grid.area);
    this.visible = grid.bitboard([]);
  }

  update(turn: number, seen: Sightings): void {
    this.turn = turn;
    for (const { row, col } of seen.water) this.water[this.grid.square(col, row)] = 1;
    this.updateAnts(seen);
    this.food = seen.food.map(
      ({ row, col }: SquareReport): Place => ({ x: col, y: row, square: this.grid.square(col, row) }),
    );
    this.knownFood = this.remember(this.food, this.knownFood, this.foodLayer);
    this.hills = this.remember(seen.hills.map(this.owned), this.hills, this.hillLayer);
  }

  private updateAnts({ ants, dead }: Sightings): void {
    const { colony, antLayer } = this;
    const ourSquares = this.ourSquares(ants);
    colony.update(this.turn, ourSquares, this.ourSquares(dead));
    this.enemyAnts = ants.filter(isEnemy).map(this.owned);
    this.enemyDead = dead.filter(isEnemy).map(this.owned);
    antLayer.clear();
    for (const ant of colony.living) antLayer.set(ant.square, ant);
    for (const ant of this.enemyAnts) antLayer.set(ant.square, ant);
    this.visible = this.grid.stamp(ourSquares, { radius2: this.settings.viewRadius2 });
    this.visible.fill(this.lastSeen, this.turn);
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
