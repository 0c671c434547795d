import * as at from "#wasm/halite2/simulation";
import type { Game } from "../../../core/game.js";
import type { MatchOptions } from "../../../core/match.js";
import type { Controls, Environment, Table } from "../../../core/task.js";
import type { Backend } from "../../../core/tools.js";
import { sceneTools } from "../../../runtime/scene-tools.js";
import { NavigationMemory } from "../kernels/navigation-memory.js";
import type { Halite2Message } from "../protocol/message.js";
import { MAX_PLANETS, MAX_THRUST } from "../sdk/constants.js";
import { legalAngle, packMove } from "../sdk/order.js";
import { updateTally } from "../sdk/tally.js";
import { Turn } from "../sdk/turn.js";
import { messageOf, stateOf, tallyOf } from "../simulation/convert.js";
import { type Halite2State, playerAt } from "../simulation/flat.js";
import { enterOrders } from "../simulation/simulate.js";
import { giveOrders, type View } from "./controls.js";
import { defaultTask } from "./default-task.js";

/** Makes its turn only for a task that asks for it. */
class FlatView implements View {
  readonly number: number;
  readonly playerCount: number;
  readonly width: number;
  readonly height: number;
  made: Turn<string> | null = null;

  constructor(
    readonly flat: Halite2State,
    readonly me: number,
    readonly backend: Backend,
    private readonly memories: NavigationMemory[],
  ) {
    const { numbers } = flat;
    this.number = numbers[at.TURN] | 0;
    this.playerCount = numbers[at.PLAYER_COUNT] | 0;
    this.width = numbers[at.WIDTH] | 0;
    this.height = numbers[at.HEIGHT] | 0;
  }

  get turn(): Turn<string> {
    if (this.made !== null) return this.made;
    const { flat, me, backend, number, memories } = this;
    memories[me] = new NavigationMemory(memories[me]?.noted);
    this.made = new Turn(
      sceneTools({ backend }),
      messageOf(flat, me),
      number,
      tallyOf(flat),
      null,
      memories[me],
    );
    return this.made;
  }
}

class FlatTable implements Table {
  private readonly flat: Halite2State;
  private readonly orders: Int32Array;
  /** Where each seat writes in its turn, so that none can order another's ships. */
  private readonly draft: Int32Array;
  /** By seat. */
  private readonly memories: NavigationMemory[] = [];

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
    const view = new FlatView(this.flat, seat, this.backend, this.memories);
    return { view, orders: this.draft, submit: (): void => this.submit(view) };
  }

  step(): void {
    this.flat.step(this.orders);
  }

  ranks(): number[] {
    return this.flat.standings().map(({ rank }) => rank);
  }

  private submit({ me: seat, made: turn }: FlatView): void {
    const { orders, draft } = this;
    if (turn !== null) {
      giveOrders(turn, draft);
      enterOrders(turn, turn.myShips, this.flat, draft);
    }
    const { ships, shipCount } = this.flat;
    for (let ship = 0; ship < shipCount * at.SHIP_SIZE; ship += at.SHIP_SIZE) {
      const id = ships[ship + at.SHIP_ID] | 0;
      if (ships[ship + at.SHIP_OWNER] === seat) orders[id] = draft[id];
      draft[id] = 0;
    }
  }
}

function readOrders(_view: View, given: readonly string[], orders: Int32Array): void {
  for (const order of given) {
    const [kind, ...words] = order.split(" ");
    const [ship, amount, angle] = words.map(Number);
    if (kind === "u") orders[ship] = at.UNDOCK;
    else if (kind === "d" && amount >= 0 && amount < MAX_PLANETS) orders[ship] = at.DOCK - amount;
    else if (kind === "t" && amount <= MAX_THRUST)
      orders[ship] = packMove({ thrust: amount, angle: legalAngle(angle) });
  }
}

export function environmentOf(game: Game<Halite2Message>): Environment {
  return {
    defaultTask,
    readOrders,
    createTable: (options, backend) => new FlatTable(game, options, backend),
  };
}
