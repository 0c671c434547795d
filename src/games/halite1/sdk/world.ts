import { kernels } from "#wasm/halite1";
import { selectBackend } from "../../../backend/select-backend.js";
import type { Tools } from "../../../core/tools.js";
import { Grid } from "../../../grid/grid.js";
import { STILL } from "../../../grid/torus.js";
import { destinationTable, type Frame, NEUTRAL, STEPS } from "../board.js";
import { Kernels, type Layout } from "../kernels/kernels.js";
import { playerCountOf, type SetupMessage } from "../protocol/message.js";
import type { Layer, Square } from "./square.js";

type LiveSquare = { -readonly [Field in keyof Square]: Square[Field] };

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

  constructor(setup: SetupMessage, tools: Tools) {
    const grid = new Grid(setup, tools);
    this.grid = grid;
    this.me = setup.playerId;
    this.owners = setup.owners;
    this.strengths = setup.strengths;
    this.productions = setup.productions;
    this.playerCount = playerCountOf(setup);
    this.layout = { width: grid.width, height: grid.height, destinations: destinationTable(setup) };
    this.kernels = selectBackend(kernels, tools, Kernels);
    this.moves = new Uint8Array(grid.area);
    this.squares = Array.from(
      setup.productions,
      (production: number, index: number): LiveSquare => ({
        index,
        x: grid.x(index),
        y: grid.y(index),
        production,
        owner: NEUTRAL,
        isMine: false,
        strength: 0,
      }),
    );
  }

  /** Takes in a new board and drops all orders. Returns our squares. */
  update({ owners, strengths }: Frame): Square[] {
    const { squares, me } = this;
    const mine: Square[] = [];
    this.owners = owners;
    this.strengths = strengths;
    this.moves.fill(STILL);
    for (let index = 0; index < squares.length; index++) {
      const square = squares[index];
      square.owner = owners[index];
      square.strength = strengths[index];
      square.isMine = owners[index] === me;
      if (square.isMine) mine.push(square);
    }
    return mine;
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
