import base64 from "#wasm/halite1";
import { loadWasm } from "../../../backend/load-wasm.js";
import { MAX_AREA } from "../../../grid/torus.js";
import { type GameMap, MAX_PLAYERS } from "../board.js";

/** The length of the module's `text` buffer. An order for every square of the largest map is far shorter. */
const MAX_LINE_BYTES: number = 4 * 2 ** 20;

type LayerName = "owners" | "strengths" | "productions" | "moves";

/** What `assembly/halite1/referee` exports. Each buffer is a global that holds its address. */
interface RefereeExports extends Record<LayerName | "territories" | "text", WebAssembly.Global> {
  setSize(width: number, height: number): void;
  enterOrders(length: number, player: number): number;
  playTurn(playerCount: number): void;
  writeBoard(): number;
}

/** A board in play, with this turn's direction for each square. */
export interface Table extends GameMap {
  readonly moves: Uint8Array;
}

/** The referee's loops over whole boards and lines. It keeps nothing between calls, so all games share one. */
class RefereeKernels {
  private readonly wasm: RefereeExports;
  private readonly layers: Record<LayerName, Uint8Array>;
  private readonly territories: Int32Array;
  private readonly text: Buffer;

  constructor() {
    const wasm = loadWasm<RefereeExports>(base64);
    const { buffer } = wasm.memory;
    const layer = (name: LayerName): Uint8Array => new Uint8Array(buffer, wasm[name].value, MAX_AREA);
    this.wasm = wasm;
    this.layers = {
      owners: layer("owners"),
      strengths: layer("strengths"),
      productions: layer("productions"),
      moves: layer("moves"),
    };
    this.territories = new Int32Array(buffer, wasm.territories.value, MAX_PLAYERS + 1);
    this.text = Buffer.from(buffer, wasm.text.value, MAX_LINE_BYTES);
  }

  /** Enters a player's orders for its own squares. False, with nothing entered, if the line is illegal. */
  enterOrders(table: Table, playerId: number, line: string): boolean {
    const { wasm, layers } = this;
    const { read, written } = encoder.encodeInto(line, this.text);
    wasm.setSize(table.width, table.height);
    layers.owners.set(table.owners);
    layers.moves.set(table.moves);
    if (read < line.length || !wasm.enterOrders(written, playerId)) return false;
    table.moves.set(layers.moves.subarray(0, table.moves.length));
    return true;
  }

  /** Produces, moves and fights, in place. Returns the territories by player id, valid until the next call. */
  playTurn(table: Table, playerCount: number): Int32Array {
    const { layers } = this;
    this.load(table);
    layers.productions.set(table.productions);
    layers.moves.set(table.moves);
    this.wasm.playTurn(playerCount);
    table.owners.set(layers.owners.subarray(0, table.owners.length));
    table.strengths.set(layers.strengths.subarray(0, table.owners.length));
    return this.territories;
  }

  /** With its line feed. */
  boardLine(board: GameMap): string {
    this.load(board);
    return this.text.toString("latin1", 0, this.wasm.writeBoard());
  }

  private load({ width, height, owners, strengths }: GameMap): void {
    this.wasm.setSize(width, height);
    this.layers.owners.set(owners);
    this.layers.strengths.set(strengths);
  }
}

const encoder: TextEncoder = new TextEncoder();
let instance: RefereeKernels | undefined;

export function refereeKernels(): RefereeKernels {
  instance ??= new RefereeKernels();
  return instance;
}
