import { Tools } from "../../../core/tools.js";
import type { Bitboard } from "../../../grid/bitboard.js";
import type { Field } from "../../../grid/fields.js";
import type { Grid } from "../../../grid/grid.js";
import type { Settings } from "../protocol/message.js";
import { DIRECTIONS, type Direction, directionOf, stepOf } from "./directions.js";
import type { Ant, DistanceOptions, Hill, MyAnt, Place, Where } from "./types.js";
import { isEnemy, type World } from "./world.js";

/** The half of a turn that only reads. */
export class TurnView<Parameter extends string, State> extends Tools<Parameter> {
  /** From 1; 0 in `setup`. */
  readonly number: number;
  /** The game ends after this turn at the latest. */
  readonly turnLimit: number;
  readonly width: number;
  readonly height: number;
  /** Every bot is player 0 to itself. */
  readonly me: number = 0;
  readonly settings: Settings;
  /** The map's geometry and kernels, which work on square numbers. */
  readonly grid: Grid;
  readonly myAnts: MyAnt<State>[];
  readonly enemyAnts: Ant[];
  /** Hills are remembered under the fog, until their square is seen without them. */
  readonly myHills: Hill[];
  readonly enemyHills: Hill[];
  /** The food in sight. */
  readonly food: Place[];
  /** The food in sight, then the food that was there when its square was last seen. */
  readonly knownFood: Place[];
  /** Last turn's dead, on the squares where they died. */
  readonly myDead: MyAnt<State>[];
  readonly enemyDead: Ant[];
  readonly visible: Bitboard;
  /** 1 for every square ever seen to be water. The SDK's own layer: read it, never write to it. */
  readonly water: Uint8Array;
  /** The turn on which each square was last in sight, or 0 for never. Also the SDK's own. */
  readonly lastSeen: Int32Array;
  readonly #world: World<State>;

  constructor(tools: Tools<Parameter>, world: World<State>) {
    super(tools);
    this.#world = world;
    this.number = world.turn;
    this.turnLimit = world.settings.turns;
    this.width = world.grid.width;
    this.height = world.grid.height;
    this.settings = world.settings;
    this.grid = world.grid;
    // Lists that the SDK reads again are copied, so that authors may sort and empty them.
    this.myAnts = world.colony.living.slice();
    this.enemyAnts = world.enemyAnts.slice();
    this.myHills = world.hills.filter((hill: Hill): boolean => !isEnemy(hill));
    this.enemyHills = world.hills.filter(isEnemy);
    this.food = world.food;
    this.knownFood = world.knownFood.slice();
    this.myDead = world.colony.dead.slice();
    this.enemyDead = world.enemyDead.slice();
    this.visible = world.visible;
    this.water = world.water;
    this.lastSeen = world.lastSeen;
  }

  squareOf(where: Where): number {
    const square = typeof where === "number" ? where : this.grid.square(where.x, where.y);
    if ((square | 0) === square && square >= 0 && square < this.grid.area) return square;
    throw new RangeError(`${JSON.stringify(where)} is not a square of the map`);
  }

  place(where: Where): Place {
    const square = this.squareOf(where);
    return { x: this.grid.x(square), y: this.grid.y(square), square };
  }

  neighbour(where: Where, direction: Direction): Place {
    return this.place(this.grid.neighbour(this.squareOf(where), stepOf(direction)));
  }

  /** In steps across the wrap, ignoring water. */
  distance(from: Where, to: Where): number {
    return this.grid.distance(this.squareOf(from), this.squareOf(to));
  }

  /** Every direction that shortens `distance`. */
  directionsTo(from: Where, to: Where): Direction[] {
    return this.grid.stepsTowards(this.squareOf(from), this.squareOf(to)).map(directionOf);
  }

  isVisible(where: Where): boolean {
    return this.visible.has(this.squareOf(where));
  }

  isWater(where: Where): boolean {
    return this.water[this.squareOf(where)] !== 0;
  }

  /** In sight or remembered. */
  hasFood(where: Where): boolean {
    return this.#world.foodLayer.has(this.squareOf(where));
  }

  antAt(where: Where): Ant | null {
    return this.#world.antLayer.get(this.squareOf(where)) ?? null;
  }

  myAntAt(where: Where): MyAnt<State> | null {
    const ant = this.antAt(where);
    return ant?.owner === 0 ? (ant as MyAnt<State>) : null;
  }

  hillAt(where: Where): Hill | null {
    return this.#world.hillLayer.get(this.squareOf(where)) ?? null;
  }

  /** Walking distances to the nearest source, around known water. */
  distanceField(sources: readonly Where[], { limit }: DistanceOptions = {}): Field {
    return this.grid.distanceField(this.squaresOf(sources), { blocked: this.water, limit });
  }

  /** Every direction in which the field's distance falls. */
  downhill(field: Field, from: Where): Direction[] {
    const square = this.squareOf(from);
    const here = field.distance(square);
    return DIRECTIONS.filter(
      (direction: Direction): boolean =>
        field.distance(this.grid.neighbour(square, stepOf(direction))) < here,
    );
  }

  squaresOf(places: readonly Where[]): number[] {
    return places.map((where: Where): number => this.squareOf(where));
  }
}
