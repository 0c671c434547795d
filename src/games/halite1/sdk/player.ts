import type { Player } from "../../../core/bot.js";
import type { Tools } from "../../../core/tools.js";
import { STILL } from "../../../grid/torus.js";
import { type Halite1Message, timeLimitOf } from "../protocol/message.js";
import { NumberWriter } from "../protocol/number-line.js";
import { Turn } from "./turn.js";
import { World } from "./world.js";

const LONGEST_ORDER = "255 255 4 ";

export class Halite1Player implements Player<Halite1Message, Turn<string>> {
  private readonly name: string;
  private readonly tools: Tools<string>;
  private game: { readonly world: World; readonly writer: NumberWriter } | null = null;
  private turnNumber: number = 0;

  constructor(name: string, tools: Tools<string>) {
    // A line break would be taken for the first turn's orders.
    this.name = name.replace(/[\r\n]+/g, " ");
    this.tools = tools;
  }

  get timeLimitMs(): number {
    return timeLimitOf(this.turnNumber);
  }

  read(message: Halite1Message): Turn<string> {
    if (message.phase === "setup") {
      const writer = new NumberWriter(message.owners.length * LONGEST_ORDER.length);
      this.game = { world: new World(message, this.tools), writer };
    } else this.turnNumber++;
    if (this.game === null) throw new Error("a turn arrived before the set-up message");
    return new Turn(this.tools, this.game.world, message, this.turnNumber);
  }

  reply(): string[] {
    if (this.game === null || this.turnNumber === 0) return [this.name];
    const { world, writer } = this.game;
    const { width, height } = world.grid;
    for (let y = 0, square = 0; y < height; y++) {
      for (let x = 0; x < width; x++, square++) {
        if (world.moves[square] === STILL) continue;
        writer.add(x);
        writer.add(y);
        writer.add(world.moves[square]);
      }
    }
    return [writer.take()];
  }
}
