import { type Exports, kernels } from "#wasm/halite1/referee";
import { type BackendChoice, selectBackend } from "../../../backend/select-backend.js";
import type { GameMap } from "../board.js";

/** The kernel marks the end of a line after it. */
const END_MARK_BYTES = 2;

/** A board in play, with this turn's direction for each square. */
export interface Table extends GameMap {
  readonly moves: Uint8Array;
}

/** The referee's loops over whole lines. It keeps nothing between calls, so all games share one. */
class RefereeKernels {
  private readonly core: Exports;
  private readonly text: Buffer;

  constructor(core: Exports) {
    this.core = core;
    this.text = Buffer.from(core.text.buffer, core.text.byteOffset, core.text.length - END_MARK_BYTES);
  }

  /** Enters a player's orders for its own squares. False, with nothing entered, if the line is illegal. */
  enterOrders(table: Table, playerId: number, line: string): boolean {
    const { core } = this;
    const { read, written } = encoder.encodeInto(line, this.text);
    core.setSize(table.width, table.height);
    core.owners.set(table.owners);
    core.moves.set(table.moves);
    if (read < line.length || !core.enterOrders(written, playerId)) return false;
    table.moves.set(core.moves.subarray(0, table.moves.length));
    return true;
  }

  /** With its line feed. */
  boardLine({ width, height, owners, strengths }: GameMap): string {
    this.core.setSize(width, height);
    this.core.owners.set(owners);
    this.core.strengths.set(strengths);
    return this.text.toString("latin1", 0, this.core.writeBoard());
  }
}

const encoder: TextEncoder = new TextEncoder();

export function refereeKernels(choice: BackendChoice = { backend: "wasm" }): RefereeKernels {
  return selectBackend(kernels, choice, RefereeKernels);
}
