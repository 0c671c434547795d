import type { Exchange } from "../../../core/replay.js";
import { STILL } from "../../../grid/torus.js";
import type { AntsMessage } from "../protocol/message.js";
import { promptOf } from "../rules/ants-match.js";
import { Board } from "../rules/board.js";
import { createFogs } from "../rules/fog.js";
import { orderText, stepOf } from "../rules/orders.js";
import type { Ant, Food, Hill } from "../rules/pieces.js";
import { byFirstTurn, settingsIn, startingPosition } from "./recorded-start.js";
import { type AntEntry, type FoodEntry, type HillEntry, lastTurnOf, type Recording } from "./recording.js";

/** A board that takes every death, raze, birth and food from the record, whatever rules the game was played by. */
class RecordedBoard extends Board {
  private readonly births: AntEntry[][];
  private readonly newFood: FoodEntry[][];
  private readonly razeTurns: ReadonlyMap<number, number>;
  private readonly entries: Map<Ant, AntEntry> = new Map();
  private readonly lastTurns: Map<Food, number> = new Map();

  constructor(recording: Recording) {
    super({ ...startingPosition(recording), ants: [] });
    const { ants, food, hills } = recording.replaydata;
    this.births = byFirstTurn(ants);
    this.newFood = byFirstTurn(food);
    this.razeTurns = new Map(
      hills.map(([row, col, , razed]: HillEntry): [number, number] => [this.torus.at(row, col), razed]),
    );
    this.prepareNextTurn();
  }

  playTurn(): void {
    const turn = ++this.turn;
    const isDue = (lastTurn: number = turn): boolean => lastTurn <= turn;
    this.advance(
      ({ square, order }) => this.torus.neighbour(square, order),
      (ant) => isDue(this.entries.get(ant)?.[3]),
    );
    this.standingHills = this.standingHills.filter(
      (hill: Hill): boolean => !isDue(this.razeTurns.get(hill.square)),
    );
    for (const food of this.foodAt.values()) if (isDue(this.lastTurns.get(food))) this.removeFood(food);
    this.prepareNextTurn();
  }

  /** Adds the pieces that this turn brought, and gives every ant its next order. */
  private prepareNextTurn(): void {
    const { torus, turn } = this;
    for (const entry of this.births[turn] ?? []) {
      const square = torus.at(entry[0], entry[1]);
      if (this.antAt[square] === null) this.entries.set(this.addAnt({ square, owner: entry[4] }), entry);
    }
    for (const [row, col, , removed] of this.newFood[turn] ?? []) {
      const square = torus.at(row, col);
      if (this.offerFood(square)) this.lastTurns.set(this.foodAt.get(square) as Food, removed);
    }
    for (const ant of this.livingAnts)
      ant.order = stepOf(this.entries.get(ant)?.[5][turn - ant.birthTurn] ?? "-");
  }
}

function ordersOf({ livingAnts, torus }: Board, seat: number): string[] {
  return livingAnts
    .filter(({ owner, order }: Ant): boolean => owner === seat && order !== STILL)
    .sort((one: Ant, other: Ant): number => one.square - other.square)
    .map(({ square, order }: Ant): string => orderText(torus.y(square), torus.x(square), order));
}

export function* recordedExchanges(recording: Recording, seat: number): Generator<Exchange<AntsMessage>> {
  const settings = settingsIn(recording);
  const board = new RecordedBoard(recording);
  const player = board.players[seat];
  const fog = createFogs(board, settings.viewRadius2)[seat];
  yield {
    turn: 0,
    prompt: promptOf((): AntsMessage => ({ phase: "setup", ...settings })),
    timeLimitMs: settings.loadTimeMs,
    unitCount: player.antCount,
    recordedOrders: [],
  };
  for (let turn = 1; turn <= lastTurnOf(recording, seat) && player.antCount > 0; turn++) {
    yield {
      turn,
      prompt: promptOf((): AntsMessage => ({ phase: "turn", turn, ...fog.sightings() })),
      timeLimitMs: settings.turnTimeMs,
      unitCount: player.antCount,
      recordedOrders: ordersOf(board, seat),
    };
    fog.markAsTold();
    board.playTurn();
    fog.look();
  }
}
