import * as layout from "#wasm/ants/simulation";
import { openRules, type Rules } from "../simulation/rules.js";
import { addAnt, addFood, clearPieces, createState, listIn, withSlots } from "../simulation/state.js";
import type { Board } from "./board.js";
import { type Ant, type Food, type Hill, isAlive, type Player } from "./pieces.js";
import { NOT_GATHERING, NOT_RAZING, type Setup } from "./setup.js";

/** The official words. */
const ENDINGS: ReadonlyMap<number, string> = new Map([
  [layout.EXTERMINATION, "extermination"],
  [layout.LONE_SURVIVOR, "lone survivor"],
  [layout.NOT_GATHERING, NOT_GATHERING],
  [layout.NOT_RAZING, NOT_RAZING],
  [layout.RANK_STABILIZED, "rank stabilized"],
  [layout.TURN_LIMIT_REACHED, "turn limit reached"],
]);
const TOP_PRIORITY = 255;

/** Who holds most of the population, and for how many turns it has. */
export interface Lead {
  readonly leader: number;
  readonly turns: number;
}

export const NO_LEAD: Lead = { leader: layout.NOBODY, turns: 0 };

function leadIn(state: Int32Array): Lead {
  return { leader: state[layout.LEADER], turns: state[layout.LEAD_TURNS] };
}

/** Plays a board by the simulation's rules, and writes what happened into the board's record. */
export class Resolver {
  private readonly board: Board;
  private readonly setup: Setup;
  private readonly rules: Rules = openRules({ backend: "wasm" });
  private state: Int32Array;

  constructor(board: Board, setup: Setup) {
    const { torus, water, players, allHills: hills } = board;
    const { ignoresSieges, freeBonus, freeEjection } = setup.older ?? {};
    const waivers =
      (ignoresSieges ? layout.IGNORES_SIEGES : 0) |
      (freeBonus ? layout.FREE_BONUS : 0) |
      (freeEjection ? layout.FREE_EJECTION : 0);
    const settings = { ...setup.settings, rows: torus.height, cols: torus.width };
    this.board = board;
    this.setup = setup;
    this.state = createState(
      { settings, playerCount: players.length, water, hills, cutoffTurns: setup.cutoff.turns, waivers },
      { ants: 0, food: 0 },
    );
    listIn(this.state, layout.SCORES).set(players.map(({ score }) => score));
    this.fillSlots([]);
  }

  get lead(): Lead {
    return leadIn(this.state);
  }

  /** What an earlier lead would have become in the latest turn, if leading took this share. */
  leadAfter({ leader, turns }: Lead, share: number): Lead {
    const state = this.state.slice();
    state[layout.LEADER] = leader;
    state[layout.LEAD_TURNS] = turns;
    return leadIn(this.rules.countLead(state, share));
  }

  /** Whether the game is over, the turn limit aside. */
  isDecided(): boolean {
    return this.rules.earlyEnding(this.state) !== layout.PLAYING;
  }

  canClimb({ id }: Player): boolean {
    return this.rules.canClimb(this.state, id);
  }

  eject({ id }: Player): void {
    this.take(this.rules.eject(this.state, id));
  }

  /** Carries out the orders that the ants hold. */
  playTurn(): void {
    const { board, rules } = this;
    const ants = board.livingAnts;
    const orders = new Uint8Array(ants.length);
    for (let slot = 0; slot < ants.length; slot++) orders[slot] = ants[slot].order;
    this.fillSlots([]);
    this.take(rules.fight(this.state, orders));
    this.recordFight();
    const firstBorn = this.state[layout.ANTS_USED];
    this.take(rules.grow(this.state, this.hillOrders()));
    this.recordGrowth(firstBorn);
    this.dealFood();
    this.take(rules.countLead(this.state, this.setup.cutoff.share));
  }

  /** Why the game is over, or null. The hills for which a lone survivor is paid leave the board, but not as razed. */
  endIfDue(): string | null {
    const { board } = this;
    const before = board.players.map(({ score }) => score);
    this.take(this.rules.endIfDue(this.state));
    const ending = this.state[layout.ENDING];
    if (ending === layout.LONE_SURVIVOR) {
      for (const player of board.players) player.bonus = player.score - before[player.id];
      board.standingHills = board.standingHills.filter(({ owner }) => isAlive(board.players[owner]));
    }
    return ENDINGS.get(ending) ?? null;
  }

  private take(result: Int32Array): void {
    this.state.set(result);
    for (const player of this.board.players) {
      player.score = result[result[layout.SCORES] + player.id];
      player.hive = result[result[layout.HIVES] + player.id];
    }
  }

  /** Afresh each time, so that a long game does not drag its dead along. */
  private fillSlots(dead: readonly Ant[]): void {
    const { livingAnts, foodAt, allHills, turn } = this.board;
    const ants = livingAnts.length + dead.length + allHills.length;
    if (ants > this.state[layout.ANT_SLOTS] || foodAt.size > this.state[layout.FOOD_SLOTS]) {
      const roomFor = (count: number): number => Math.min(2 * count, layout.MAX_SLOTS);
      this.state = withSlots(this.state, { ants: roomFor(ants), food: roomFor(foodAt.size) });
    } else clearPieces(this.state);
    for (const ant of livingAnts) addAnt(this.state, ant, ant.birthTurn, 0);
    for (const ant of dead) addAnt(this.state, ant, ant.birthTurn, turn);
    for (const square of foodAt.keys()) addFood(this.state, square);
  }

  private dealFood(): void {
    const { board, state } = this;
    const { length } = board.allFood;
    this.setup.chance.placeFood(board);
    const dealt = board.allFood.slice(length);
    if (state[layout.FOOD_USED] + dealt.length > state[layout.FOOD_SLOTS]) this.fillSlots(board.deadAnts);
    else for (const { square } of dealt) addFood(state, square);
  }

  private recordFight(): void {
    const { board, state } = this;
    const [squares, deaths, razes] = [layout.ANT_SQUARES, layout.ANT_DEATHS, layout.HILL_RAZES].map((list) =>
      listIn(state, list),
    );
    board.advance(
      (_ant, slot) => squares[slot],
      (_ant, slot) => deaths[slot] !== 0,
    );
    for (const [index, hill] of board.allHills.entries()) hill.razedTurn = razes[index] || null;
    board.standingHills = board.standingHills.filter((hill: Hill): boolean => hill.razedTurn === null);
  }

  private hillOrders(): Uint8Array {
    const { board, setup, state } = this;
    const orders = new Uint8Array(state[layout.ANT_SLOTS] + board.allHills.length);
    for (const player of board.players) {
      if (player.hive === 0) continue;
      const free = board.hillsOf(player).filter((hill: Hill): boolean => board.antAt[hill.square] === null);
      for (const [place, hill] of setup.chance.breakTies(free, board.turn).entries()) {
        orders[state[layout.ANT_SLOTS] + board.allHills.indexOf(hill)] = Math.max(0, TOP_PRIORITY - place);
      }
    }
    return orders;
  }

  private recordGrowth(firstBorn: number): void {
    const { board, state } = this;
    const at = (list: number, slot: number): number => state[state[list] + slot];
    for (let slot = firstBorn; slot < state[layout.ANTS_USED]; slot++) {
      board.addAnt({ square: at(layout.ANT_SQUARES, slot), owner: at(layout.ANT_OWNERS, slot) });
    }
    for (let slot = 0; slot < state[layout.FOOD_USED]; slot++) {
      if (at(layout.FOOD_REMOVALS, slot) === 0) continue;
      const food = board.foodAt.get(at(layout.FOOD_SQUARES, slot)) as Food;
      const gatherer = at(layout.FOOD_GATHERERS, slot);
      board.removeFood(food);
      food.gatherer = gatherer === layout.NOBODY ? null : gatherer;
    }
  }
}
