import { kernels } from "#wasm/halite1";
import { selectBackend } from "../../../backend/select-backend.js";
import type { Tools } from "../../../core/tools.js";
import { Grid } from "../../../grid/grid.js";
import { STILL } from "../../../grid/torus.js";
import { destinationTable, type Frame, MAX_PLAYERS, NEUTRAL, STEPS } from "../board.js";
import { Kernels, type Layout } from "../kernels/kernels.js";
import { playerCountOf, type SetupMessage } from "../protocol/message.js";
import type { Career } from "../rules/ranking.js";
import type { Layer, Square } from "./square.js";

type LiveSquare = { -readonly [Field in keyof Square]: Square[Field] } & {
  /** Only on a simulated square: its world's mark, which a copy of the square keeps. */
  simulation?: symbol;
};

/** What one bot knows of its game, behind its turns. */
export class World {
  readonly grid: Grid;
  readonly me: number;
  readonly playerCount: number;
  readonly squares: readonly LiveSquare[];
  readonly layout: Layout;
  readonly kernels: Kernels;
  readonly productions: Uint8Array;
  /** This turn's order for each square. */
  readonly moves: Uint8Array;
  owners: Uint8Array;
  strengths: Uint8Array;
  /** Of the latest turn. */
  number: number = 0;
  /** By seat. A simulation needs them to break ties as the referee will. */
  careers: readonly Career[] = [];
  private readonly mark?: symbol;

  /** A simulated world has an `origin`, with which it shares what never changes. */
  constructor(setup: SetupMessage, tools: Tools, origin?: World) {
    const { productions } = setup;
    const grid = origin?.grid ?? new Grid(setup, tools);
    const { width, height } = grid;
    this.grid = grid;
    this.me = setup.playerId;
    this.owners = setup.owners;
    this.strengths = setup.strengths;
    this.productions = productions;
    this.playerCount = origin?.playerCount ?? playerCountOf(setup);
    this.layout = origin?.layout ?? { width, height, destinations: destinationTable(setup) };
    this.kernels = origin?.kernels ?? selectBackend(kernels, tools, Kernels);
    this.moves = new Uint8Array(grid.area);
    const simulation = origin && Symbol(`player ${this.me}`);
    const squares: LiveSquare[] = [];
    for (let y = 0, index = 0; y < height; y++) {
      for (let x = 0; x < width; x++, index++) {
        const production = productions[index];
        squares.push(
          simulation
            ? { index, x, y, production, owner: NEUTRAL, isMine: false, strength: 0, simulation }
            : { index, x, y, production, owner: NEUTRAL, isMine: false, strength: 0 },
        );
      }
    }
    this.mark = simulation;
    this.squares = squares;
  }

  /** Takes in a new board and drops all orders. Returns our squares. */
  update({ owners, strengths }: Frame, number: number): Square[] {
    const { squares, me } = this;
    const mine: Square[] = [];
    const territories = new Array<number>(MAX_PLAYERS + 1).fill(0);
    let runStart = 0;
    this.owners = owners;
    this.strengths = strengths;
    this.moves.fill(STILL);
    for (let index = 0; index < squares.length; index++) {
      const square = squares[index];
      square.owner = owners[index];
      square.strength = strengths[index];
      square.isMine = owners[index] === me;
      if (square.isMine) mine.push(square);
      // By runs, since adding to one count square after square waits on memory.
      if (index + 1 < squares.length && owners[index + 1] === owners[index]) continue;
      territories[owners[index]] += index + 1 - runStart;
      runStart = index + 1;
    }
    // Turn 1 repeats the board of the set-up.
    const past = number > 1 ? this.careers : [];
    this.number = number;
    this.careers = territories.slice(1, this.playerCount + 1).map(
      (territory: number, seat: number): Career => ({
        id: seat + 1,
        diedIn: territory > 0 ? null : (past[seat]?.diedIn ?? Math.max(0, number - 1)),
        territory,
        territorySum: territory + (past[seat]?.territorySum ?? 0),
      }),
    );
    return mine;
  }

  /** The index of a square that an order names. Another world's square would show another board. */
  claim(square: LiveSquare): number {
    return square.simulation === this.mark ? square.index : this.refuse(square);
  }

  private refuse(square: LiveSquare): never {
    const home = square.simulation
      ? "another simulation, or to another player's turn in it"
      : "the real game";
    throw new Error(
      `square (${square.x}, ${square.y}) belongs to ${home}; use this turn's squares[${square.index}]`,
    );
  }

  beside({ index }: Square, step: number): Square {
    return this.squares[this.layout.destinations[index * STEPS + step]];
  }

  squaresAt(indexes: ArrayLike<number>): Square[] {
    const found = new Array<Square>(indexes.length);
    for (let next = 0; next < indexes.length; next++) found[next] = this.squares[indexes[next]];
    return found;
  }

  valuesOf(layer: Layer): ArrayLike<number> {
    if (typeof layer !== "function") return layer;
    const values = new Float64Array(this.squares.length);
    for (let index = 0; index < values.length; index++) values[index] = layer(this.squares[index]);
    return values;
  }

  maskOf(isSet: ((square: Square) => boolean) | undefined): Uint8Array | undefined {
    if (isSet === undefined) return undefined;
    const mask = new Uint8Array(this.squares.length);
    for (let index = 0; index < mask.length; index++) mask[index] = isSet(this.squares[index]) ? 1 : 0;
    return mask;
  }
}
