import { NEUTRAL } from "halyard/halite1";
import type { Field, View } from "halyard/halite1/env";

/** What a step through our land adds to a price. */
export const STEP_PRICE = 0.1;
/** What a tunnel pays for each unit of strength that it digs through. */
const DIGGING_PRICE = 0.0012;
const PATCH = { decay: 0.9, rounds: 3 };
/** Land is repriced this seldom, since it changes only at its edges. */
const REPRICING_TURNS = 8;
/** Stands for any walk that is longer, or impossible. */
const FAR = 60;

/** Totals by player id, with the neutral squares' at 0. */
export interface Totals {
  readonly territory: number[];
  readonly strength: number[];
  readonly production: number[];
}

export function totalsOf({ flat: { owners, strengths, productions }, playerCount }: View): Totals {
  const [territory, strength, production] = [0, 1, 2].map(() => new Array<number>(playerCount + 1).fill(0));
  for (let square = 0; square < owners.length; square++) {
    territory[owners[square]]++;
    strength[owners[square]] += strengths[square];
    production[owners[square]] += productions[square];
  }
  return { territory, strength, production };
}

/** From -1 to 1: our amount against the greatest rival's. */
export function leadIn(amounts: readonly number[], me: number): number {
  const rival = Math.max(0, ...amounts.filter((_, owner) => owner !== NEUTRAL && owner !== me));
  return (amounts[me] - rival) / (amounts[me] + rival || 1);
}

/** The logarithm of the strength spent for each unit of production won. */
function priceOf(strength: number, production: number): number {
  return Math.log((strength + 2) / (production + 0.1));
}

/** The layers from which one seat's features are read. */
export class Survey {
  /** By `5 * square + step`. */
  readonly next: Int32Array;
  /** The strength on a square, if it is ours, an enemy's or neutral. */
  readonly ours: Uint8Array;
  readonly theirs: Uint8Array;
  readonly ground: Uint8Array;
  /** How many enemy squares are on or beside a square. */
  readonly contacts: Uint8Array;
  /** By square, from `update` on. The price of the best land, with the walk there. */
  toLand!: Field;
  /** Steps to an open front, and to an enemy through anything. */
  toFront!: Field;
  toEnemy!: Field;
  /** The price of the best patch behind a neutral square, with the digging. */
  private toPatch: Field | null = null;
  private readonly stepPrices: Float64Array;
  private readonly walls: Uint8Array;

  constructor({ grid }: View) {
    const { area } = grid;
    this.next = Int32Array.from({ length: 5 * area }, (_, move) =>
      grid.neighbour(Math.floor(move / 5), (move % 5) as 0),
    );
    this.ours = new Uint8Array(area);
    this.theirs = new Uint8Array(area);
    this.ground = new Uint8Array(area);
    this.contacts = new Uint8Array(area);
    this.walls = new Uint8Array(area);
    this.stepPrices = new Float64Array(area);
  }

  update(view: View): void {
    const { grid, flat, me } = view;
    const enemies = this.splitByOwner(view);
    if (this.toPatch === null || view.number % REPRICING_TURNS === 0) this.toPatch = this.pricePatches(view);
    const { toPatch, ground, contacts } = this;
    const frontier = Array.from(grid.frontier(flat.owners, me));
    const targets = frontier.filter((square) => ground[square] > 0 || contacts[square] === 0);
    const starts = targets.map((square) => {
      const price = priceOf(ground[square], flat.productions[square]);
      return (price + 2 * Math.min(price, toPatch.distance(square))) / 3;
    });
    this.toLand = grid.costField(targets, this.stepPrices, { starts });
    const gaps = frontier.filter((square) => ground[square] === 0 && contacts[square] > 0);
    this.toFront = grid.distanceField(gaps, { blocked: this.walls });
    this.toEnemy = grid.distanceField(enemies);
  }

  /** The sum of a layer over the square and its neighbours. */
  around(layer: Uint8Array, square: number): number {
    const { next } = this;
    const at = 5 * square;
    return (
      layer[square] + layer[next[at + 1]] + layer[next[at + 2]] + layer[next[at + 3]] + layer[next[at + 4]]
    );
  }

  /** Returns the enemies' squares. */
  private splitByOwner({ flat: { owners, strengths, productions }, me }: View): number[] {
    const { ours, theirs, ground, contacts, walls, stepPrices, next } = this;
    const enemies: number[] = [];
    for (const layer of [ours, theirs, ground, contacts]) layer.fill(0);
    for (let square = 0; square < owners.length; square++) {
      const owner = owners[square];
      if (owner === me) ours[square] = strengths[square];
      else if (owner === NEUTRAL) ground[square] = strengths[square];
      else {
        theirs[square] = strengths[square];
        enemies.push(square);
        for (let step = 0; step < 5; step++) contacts[next[5 * square + step]]++;
      }
      walls[square] = Number(ground[square] > 0);
      stepPrices[square] =
        owner === me ? STEP_PRICE * (0.7 + productions[square] / 15) : Number.POSITIVE_INFINITY;
    }
    return enemies;
  }

  private pricePatches({ grid, flat: { productions } }: View): Field {
    const { ground, walls } = this;
    const costs = grid.influence(ground, PATCH);
    const yields = grid.influence(
      productions.map((amount, square) => amount * walls[square]),
      PATCH,
    );
    const land = [...walls.keys()].filter((square) => walls[square] !== 0);
    const digging = Array.from(ground, (strength) =>
      strength > 0 ? DIGGING_PRICE * (strength + 10) : Number.POSITIVE_INFINITY,
    );
    return grid.costField(land, digging, {
      starts: land.map((square) => priceOf(costs[square], yields[square])),
    });
  }
}

export function walk(field: Field, square: number): number {
  return Math.min(FAR, field.distance(square));
}
