// A game as its author writes it. The kit makes the match, the replay and the bot's side from this.
import type { Point } from "./annotations.js";
import type { MatchOptions, Size } from "./match.js";
import type { Random } from "./random.js";

export interface Context<Kernels> {
  /** The only source of chance. It is seeded afresh for each turn, so the state need not hold it. */
  readonly random: Random;
  /** The game's kernels, on the run's backend. */
  readonly kernels: Kernels;
}

/** `--size` and `--map` are refused for a game whose `init` does not read them. */
export interface InitContext<Kernels = undefined> extends Context<Kernels>, Pick<MatchOptions, "size"> {
  readonly players: number;
  /** The text of the file, with line feeds for line ends. */
  readonly map?: string;
}

export interface StepContext<Kernels = undefined> extends Context<Kernels> {
  /** From 1. */
  readonly turn: number;
  /** By seat. An ejected player gives no more orders. */
  readonly ejected: readonly boolean[];
}

export interface Outcome {
  /** By seat, as things stand. The highest wins, and equal scores share a rank. */
  readonly scores: readonly number[];
  readonly isOver: boolean;
  /** By seat. A player who is out is never asked again, and is still ranked by its score. */
  readonly isOut?: readonly boolean[];
}

/** Pure functions of plain data. None may change what it is given. */
export interface Rules<State, View, Order, Kernels = undefined> {
  init(context: InitContext<Kernels>): State;
  /** `orders` is by seat. */
  step(state: State, orders: readonly (readonly Order[])[], context: StepContext<Kernels>): State;
  /** What one seat may know. */
  observe(state: State, seat: number): View;
  outcome(state: State): Outcome;
}

/** The lines in and out. The kit adds a heading to each message, and `go` to end it and its reply. */
export interface TextProtocol<View, Order> {
  writeView(view: View): readonly string[];
  readView(lines: readonly string[]): View;
  writeOrder(order: Order): string;
  /** Throws a `Refusal` to eject the bot. The line is trimmed, and never empty. */
  readOrder(line: string, view: View): Order;
}

interface Styled extends Point {
  /** Gives it that player's colour. */
  readonly seat?: number | null;
  /** Any CSS colour. */
  readonly color?: string;
  /** A shape with a title can be clicked and found, and shows its facts. */
  readonly title?: string;
  readonly facts?: Readonly<Record<string, string | number>>;
}

/** `x` and `y` are the centre, or the start of a line or of left-aligned text. */
export type Shape = Styled &
  (
    | { readonly kind: "circle"; readonly radius: number }
    | { readonly kind: "box"; readonly width: number; readonly height: number }
    | { readonly kind: "line"; readonly to: Point }
    | { readonly kind: "text"; readonly text: string; readonly size: number; readonly align?: "left" }
  );

export interface Picture extends Size {
  /** On a grid, whole coordinates are the centres of squares. Otherwise (0, 0) is the top left corner. */
  readonly grid?: "bounded" | "torus";
  /** From the back to the front. */
  readonly shapes: readonly Shape[];
}

export interface GameDefinition<State = unknown, View = unknown, Order = unknown, Kernels = unknown> {
  /** Lower-case letters, digits and hyphens. Replays and packed bots carry it. */
  readonly name: string;
  readonly title?: string;
  /** From 2 to 10. */
  readonly players: number | { readonly min: number; readonly max: number };
  /** 1,000 by default. */
  readonly turnTimeMs?: number;
  /** For turn 0, the start of the bot's process included. 10,000 by default. */
  readonly setupTimeMs?: number;
  /** A game that is not over after this turn is a fault in the rules. 10,000 by default. */
  readonly longestGame?: number;
  readonly rules: Rules<State, View, Order, Kernels>;
  readonly protocol: TextProtocol<View, Order>;
  /** Without it, the viewer shows each seat's lines. */
  painter?(state: State): Picture;
  /** What `import { kernels } from "./file.ts?wasm"` gives. */
  readonly kernels?: { createTs(host: never): Kernels };
}

/** From `readOrder` it ejects the bot, and from `init` it refuses the options. Any other throw is the game's fault. */
export class Refusal extends Error {
  override readonly name: string = "Refusal";
}
