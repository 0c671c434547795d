import { STILL } from "../../../grid/torus.js";
import { type AntsMap, type Placement, squaresOf } from "../map/ants-map.js";
import type { AntsTorus } from "../map/torus.js";
import type { Ant, Food, Hill, Player } from "./pieces.js";
import { SquareSet } from "./square-set.js";

/** A game as the referee records it, with everything that has ever been on the board. */
export class Board {
  readonly torus: AntsTorus;
  readonly water: Uint8Array;
  readonly players: readonly Player[];
  turn: number = 0;

  /** Hills are in row-major order. */
  readonly allHills: readonly Hill[];
  standingHills: readonly Hill[];

  readonly allAnts: Ant[] = [];
  livingAnts: Ant[] = [];
  /** Those that died in the latest turn. */
  deadAnts: Ant[] = [];
  readonly antAt: (Ant | null)[];
  readonly antSquares: SquareSet;

  readonly allFood: Food[] = [];
  readonly foodAt: Map<number, Food> = new Map();
  readonly foodSquares: SquareSet;

  constructor(map: AntsMap) {
    this.torus = map.torus;
    this.water = map.water;
    this.antAt = Array(map.torus.area).fill(null);
    this.antSquares = new SquareSet(map.torus);
    this.foodSquares = new SquareSet(map.torus);
    const score = squaresOf(map.hills, 0).length;
    this.players = [...Array(map.playerCount).keys()].map(
      (id: number): Player => ({
        id,
        status: "survived",
        ejection: null,
        antCount: 0,
        hive: 0,
        score,
        bonus: 0,
        lastTurn: 0,
      }),
    );
    this.allHills = map.hills
      .map((hill: Placement): Hill => ({ ...hill, razedTurn: null }))
      .sort((one: Hill, other: Hill): number => one.square - other.square);
    this.standingHills = this.allHills;
    for (const ant of map.ants) this.addAnt(ant);
    for (const square of map.food) this.offerFood(square);
  }

  hillsOf(player: Player): Hill[] {
    return this.standingHills.filter((hill: Hill): boolean => hill.owner === player.id);
  }

  addAnt({ square, owner }: Placement): Ant {
    const ant: Ant = {
      owner,
      birthSquare: square,
      birthTurn: this.turn,
      square,
      order: STILL,
      deathTurn: null,
      steps: [],
    };
    this.allAnts.push(ant);
    this.players[owner].antCount++;
    this.putDown(ant);
    return ant;
  }

  /** Records every ant's order as carried out, given where each one ended and whether it died there. */
  advance(squareOf: (ant: Ant, index: number) => number, dies: (ant: Ant, index: number) => boolean): void {
    const ants = this.livingAnts;
    for (const { square } of ants) this.antAt[square] = null;
    this.antSquares.clear();
    this.livingAnts = [];
    this.deadAnts = [];
    for (let index = 0; index < ants.length; index++) {
      const ant = ants[index];
      ant.square = squareOf(ant, index);
      ant.steps.push(ant.order);
      ant.order = STILL;
      if (dies(ant, index)) {
        ant.deathTurn = this.turn;
        this.players[ant.owner].antCount--;
        this.deadAnts.push(ant);
      } else this.putDown(ant);
    }
  }

  private putDown(ant: Ant): void {
    this.livingAnts.push(ant);
    this.antAt[ant.square] = ant;
    this.antSquares.add(ant.square);
  }

  /** Places food if the square is free land, and says whether it was. */
  offerFood(square: number): boolean {
    if (this.blocks(square) || this.antAt[square] !== null) return false;
    const food: Food = { square, placedTurn: this.turn, removedTurn: null, gatherer: null };
    this.allFood.push(food);
    this.foodAt.set(square, food);
    this.foodSquares.add(square);
    return true;
  }

  removeFood(food: Food): void {
    food.removedTurn = this.turn;
    this.foodAt.delete(food.square);
    this.foodSquares.delete(food.square);
  }

  blocks(square: number): boolean {
    return this.water[square] === 1 || this.foodSquares.has(square);
  }
}

export function scoresOf(board: Board): number[] {
  return board.players.map((player: Player): number => player.score);
}

/** For each player, how many have a higher score. */
export function ranksOf({ players }: Board): number[] {
  return players.map(({ score }) => players.filter((other) => other.score > score).length);
}
