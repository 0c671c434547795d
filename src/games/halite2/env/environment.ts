import * as at from "#wasm/halite2/simulation";
import type { Game } from "../../../core/game.js";
import type { MatchOptions } from "../../../core/match.js";
import type { Controls, Environment, Table } from "../../../core/task.js";
import type { Backend } from "../../../core/tools.js";
import type { Halite2Message } from "../protocol/message.js";
import { updateTally } from "../sdk/tally.js";
import { stateOf } from "../simulation/convert.js";
import { type Halite2State, playerAt } from "../simulation/flat.js";
import { type View, viewOf } from "./controls.js";
import { defaultTask } from "./default-task.js";

class FlatTable implements Table {
  private readonly flat: Halite2State;
  private readonly orders: Int32Array;
  /** Where each seat writes in its turn, so that none can order another's ships. */
  private readonly draft: Int32Array;

  constructor(
    game: Game<Halite2Message>,
    options: MatchOptions,
    private readonly backend: Backend,
  ) {
    const start = game.createMatch(options).prompt(0).message();
    this.flat = stateOf(start, 1, updateTally(null, start, 1), { backend });
    this.orders = this.flat.createOrders();
    this.draft = this.flat.createOrders();
  }

  get isOver(): boolean {
    return this.flat.isOver;
  }

  isPlaying(seat: number): boolean {
    return this.flat.numbers[playerAt(seat) + at.PLAYER_LASTED] === this.flat.number - 1;
  }

  controlsOf(seat: number): Controls<View, Int32Array> {
    return {
      view: viewOf(this.flat, seat, this.backend),
      orders: this.draft,
      submit: (): void => this.submit(seat),
    };
  }

  step(): void {
    this.flat.step(this.orders);
  }

  ranks(): number[] {
    return this.flat.standings().map(({ rank }) => rank);
  }

  private submit(seat: number): void {
    const { orders, draft } = this;
    const { ships, shipCount } = this.flat;
    for (let ship = 0; ship < shipCount * at.SHIP_SIZE; ship += at.SHIP_SIZE) {
      const id = ships[ship + at.SHIP_ID] | 0;
      if (ships[ship + at.SHIP_OWNER] === seat) orders[id] = draft[id];
      draft[id] = 0;
    }
  }
}

export function environmentOf(game: Game<Halite2Message>): Environment {
  return { defaultTask, createTable: (options, backend) => new FlatTable(game, options, backend) };
}
