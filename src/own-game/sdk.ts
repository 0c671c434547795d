import type { KernelModule } from "../backend/kernel-module.js";
import { type BackendChoice, selectBackend } from "../backend/select-backend.js";
import type { Player, Sdk } from "../core/bot.js";
import type { GameDefinition } from "../core/rules.js";
import { Tools } from "../core/tools.js";
import { blaming, fault, quote } from "./faults.js";
import { isLine, protocol, timeLimitOf, type ViewMessage, writeMessage, writeReply } from "./wire.js";

/** What a bot is given in a game that has `rules`. */
export class Turn<
  View,
  Order,
  Kernels = undefined,
  Parameter extends string = never,
> extends Tools<Parameter> {
  /** From 1; 0 in `setup`. */
  readonly number: number;
  /** Seats count from 0. */
  readonly me: number;
  readonly playerCount: number;
  readonly view: View;
  readonly kernels: Kernels;
  private given: Order[] = [];

  constructor(tools: Tools<Parameter>, message: ViewMessage, view: View, kernels: Kernels) {
    super(tools);
    this.number = message.turn;
    this.me = message.seat;
    this.playerCount = message.players;
    this.view = view;
    this.kernels = kernels;
  }

  /** Add to it or replace it. Whatever it holds when the strategy ends, or is stopped, is sent. */
  get orders(): Order[] {
    return this.given;
  }

  /** Throws inside the strategy, where it is the bot's mistake and has the bot's line. */
  set orders(orders: Order[]) {
    if (!Array.isArray(orders)) throw new TypeError(`turn.orders must be an array, not ${quote(orders)}`);
    this.given = orders;
  }
}

export type AnyTurn = Turn<unknown, unknown, unknown, string>;

export function kernelsOf({ kernels }: GameDefinition, choice: BackendChoice): unknown {
  return kernels && selectBackend(kernels as KernelModule, choice);
}

export function createSdk(definition: GameDefinition): Sdk<ViewMessage, AnyTurn> {
  return {
    game: definition.name,
    definition,
    protocol,
    seedFrom: ({ seed }: ViewMessage): number => seed,
    createPlayer: (name: string, tools: Tools<string>): GamePlayer => new GamePlayer(definition, name, tools),
    rehearsalInput: (setup: ViewMessage): string => writeMessage(setup) + writeMessage({ ...setup, turn: 1 }),
    understudy: (): void => {},
  };
}

class GamePlayer implements Player<ViewMessage, AnyTurn> {
  private readonly definition: GameDefinition;
  private readonly name: string;
  private readonly tools: Tools<string>;
  private turn: AnyTurn | null = null;

  constructor(definition: GameDefinition, name: string, tools: Tools<string>) {
    this.definition = definition;
    this.name = name;
    this.tools = tools;
  }

  get timeLimitMs(): number {
    return timeLimitOf(this.definition, this.turn?.number ?? 0);
  }

  read(message: ViewMessage): AnyTurn {
    const { definition, tools } = this;
    const view = blaming(definition.name, `in turn ${message.turn}`, "protocol.readView", (): unknown =>
      definition.protocol.readView(message.lines),
    );
    this.turn = new Turn(tools, message, view, kernelsOf(definition, tools));
    return this.turn;
  }

  reply(): string[] {
    const { turn, definition } = this;
    if (turn === null || turn.number === 0) return writeReply([]);
    const when = `in turn ${turn.number}`;
    const write = (order: unknown): string => {
      const part = `protocol.writeOrder, given an order of ${this.name},`;
      const line = blaming(definition.name, when, part, (): unknown => definition.protocol.writeOrder(order));
      if (isLine(line) && line.trim() !== "") return line;
      const problem = `${part} made ${quote(line)} of ${quote(order)}; expected one line, not empty and not "go"`;
      throw fault(definition.name, when, problem);
    };
    return writeReply(turn.orders.map(write));
  }
}
