import type { Game } from "../../../core/game.js";
import type { MatchOptions } from "../../../core/match.js";
import type { Controls, Environment, Table } from "../../../core/task.js";
import type { Backend } from "../../../core/tools.js";
import { Grid } from "../../../grid/grid.js";
import { STEPS } from "../board.js";
import type { Halite1Message, SetupMessage } from "../protocol/message.js";
import { Halite1State } from "../simulation/flat.js";
import { checkedOrder, type View } from "./controls.js";
import { defaultTask } from "./default-task.js";

class FlatTable implements Table {
  private readonly flat: Halite1State;
  private readonly grid: Grid;
  private readonly orders: Uint8Array;
  /** Where each seat writes in its turn, so that none can order another's squares. */
  private readonly draft: Uint8Array;

  constructor(
    game: Game<Halite1Message>,
    options: MatchOptions,
    private readonly backend: Backend,
  ) {
    const map = game.createMatch(options).prompt(0).message() as SetupMessage;
    this.flat = Halite1State.of(map, { playerCount: options.names.length, turnsPlayed: 0 }, { backend });
    this.grid = new Grid(map, { backend });
    this.orders = this.flat.createOrders();
    this.draft = this.flat.createOrders();
  }

  get isOver(): boolean {
    return this.flat.isOver;
  }

  isPlaying(seat: number): boolean {
    return this.flat.careerOf(seat + 1).territory > 0;
  }

  controlsOf(seat: number): Controls<View, Uint8Array> {
    const { flat, grid, backend } = this;
    const { number, width, height } = flat;
    const view = {
      number,
      me: seat + 1,
      playerCount: flat.players.length,
      width,
      height,
      flat,
      grid,
      backend,
    };
    return { view, orders: this.draft, submit: (): void => this.submit(view.me) };
  }

  step(): void {
    this.flat.step(this.orders);
    this.orders.fill(0);
  }

  ranks(): number[] {
    return this.flat.standings().map(({ rank }) => rank);
  }

  private submit(player: number): void {
    const { orders, draft } = this;
    const { owners } = this.flat;
    for (let square = 0; square < draft.length; square++) {
      if (owners[square] === player) orders[square] = checkedOrder(draft[square]);
    }
    draft.fill(0);
  }
}

function readOrders({ width, height }: View, given: readonly string[], orders: Uint8Array): void {
  for (const order of given) {
    const [x, y, direction] = order.split(" ").map(Number);
    if (x < width && y < height && direction < STEPS) orders[y * width + x] = direction;
  }
}

export function environmentOf(game: Game<Halite1Message>): Environment {
  return {
    defaultTask,
    readOrders,
    createTable: (options, backend) => new FlatTable(game, options, backend),
  };
}
