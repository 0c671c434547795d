import type { Player } from "../../../core/bot.js";
import type { Tools } from "../../../core/tools.js";
import { Grid } from "../../../grid/grid.js";
import { type AntsMessage, CONTEST_SETTINGS, type SetupMessage } from "../protocol/message.js";
import { OrderBook } from "./order-book.js";
import type { StateMaker } from "./tracked-ant.js";
import { Turn } from "./turn.js";
import { World } from "./world.js";

export class AntsPlayer<Parameter extends string, State>
  implements Player<AntsMessage, Turn<Parameter, State>>
{
  timeLimitMs: number = CONTEST_SETTINGS.loadTimeMs;
  private readonly tools: Tools<Parameter>;
  private readonly makeState: StateMaker<State> | undefined;
  private readonly isScene: boolean;
  private world!: World<State>;
  private book!: OrderBook;

  constructor(tools: Tools<Parameter>, makeState: StateMaker<State> | undefined, isScene: boolean = false) {
    this.tools = tools;
    this.isScene = isScene;
    this.makeState = makeState;
  }

  read(message: AntsMessage): Turn<Parameter, State> {
    if (message.phase === "setup") this.start(message);
    else if (message.phase === "turn") {
      this.timeLimitMs = this.world.settings.turnTimeMs;
      this.world.update(message.turn, message);
      this.book.clear();
    }
    return new Turn(this.tools, this.world, this.book);
  }

  reply(): string[] {
    return [...this.book.close(), "go"];
  }

  private start({ phase: _phase, ...settings }: SetupMessage): void {
    const grid = new Grid({ width: settings.cols, height: settings.rows }, this.tools);
    this.timeLimitMs = settings.loadTimeMs;
    this.world = new World(settings, grid, this.makeState, this.isScene);
    this.book = new OrderBook(this.world);
  }
}
