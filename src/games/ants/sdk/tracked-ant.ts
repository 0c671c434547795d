import type { Torus } from "../../../grid/torus.js";
import type { Direction } from "./directions.js";
import type { MyAnt } from "./types.js";

/** Makes the author's state for a new ant. */
export type StateMaker<State> = (ant: MyAnt) => State;

/** The SDK's side of a `MyAnt`. */
export class TrackedAnt<State = unknown> implements MyAnt<State> {
  readonly id: number;
  readonly owner: number = 0;
  readonly born: number;
  x: number = 0;
  y: number = 0;
  square: number = 0;
  isAlive: boolean = true;
  order: Direction | null = null;
  wasBlocked: boolean = false;
  waiting: number = 0;
  // Made on first use, because the author's code may run only under the strategy's deadline.
  #makeState: StateMaker<State> | undefined;
  #state: State | undefined;

  constructor(id: number, born: number, makeState: StateMaker<State> | undefined) {
    this.id = id;
    this.born = born;
    this.#makeState = makeState;
  }

  get isSimulated(): boolean {
    return false;
  }

  get state(): State {
    if (this.#makeState) this.state = this.#makeState(this);
    return this.#state as State;
  }

  set state(state: State) {
    this.#state = state;
    this.#makeState = undefined;
  }

  /** Starts a new turn on this square. */
  arrive(torus: Torus, square: number): void {
    this.wasBlocked = this.order !== null && square === this.square;
    this.order = null;
    this.waiting = Math.max(0, this.waiting - 1);
    this.square = square;
    this.x = torus.x(square);
    this.y = torus.y(square);
  }
}
