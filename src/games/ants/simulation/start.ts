// Joins what a bot knows and what it guesses into a simulation's first state.
import * as layout from "#wasm/ants/simulation";
import { MAX_PLAYERS, MIN_PLAYERS, type Placement } from "../map/ants-map.js";
import { CONTEST_CUTOFF } from "../rules/setup.js";
import type { TurnView } from "../sdk/turn-view.js";
import type { Place, Where } from "../sdk/types.js";
import type { World } from "../sdk/world.js";
import type { Rules } from "./rules.js";
import { addAnt, addFood, createState, listIn } from "./state.js";
import type { AntsSimulationOptions, GuessedPiece } from "./types.js";

type View = TurnView<string, unknown>;

/** Above any that a game can reach, and far from overflow. */
const MAX_TALLY = 1_000_000;

function checkRange(name: string, value: number, least: number, most: number): void {
  if (Number.isInteger(value) && value >= least && value <= most) return;
  throw new RangeError(`${name} must be a whole number from ${least} to ${most}, not ${value}`);
}

/** The pieces on the board. The maps go from a square to an owner. */
class Position {
  readonly water: Uint8Array;
  readonly ants: Map<number, number> = new Map();
  readonly hills: Map<number, number> = new Map();
  readonly food: Set<number> = new Set();
  private readonly turn: View;

  /** What is seen comes first, then the guess, which may not contradict it, then the memories that still fit. */
  constructor(turn: View, world: World, guess: AntsSimulationOptions) {
    this.turn = turn;
    this.water = world.water.slice();
    const { water, ants, hills, food } = this;
    const isSeen = ({ square }: Place): boolean => world.isScene || world.visible.has(square);
    for (const { square, owner } of [...world.colony.living, ...world.enemyAnts]) ants.set(square, owner);
    for (const { square, owner } of world.hills.filter(isSeen)) hills.set(square, owner);
    for (const { square } of world.knownFood.filter(isSeen)) food.add(square);
    for (const at of guess.water ?? []) water[this.freeSquare("water", at, [ants, hills, food])] = 1;
    for (const piece of guess.hills ?? []) this.place("hill", piece, hills);
    for (const piece of guess.ants ?? []) this.place("ant", piece, ants);
    for (const at of guess.food ?? []) food.add(this.freeSquare("food", at, [ants, hills]));
    if (guess.isComplete) return;
    for (const { square, owner } of world.hills) {
      if (!water[square] && !hills.has(square) && !food.has(square)) hills.set(square, owner);
    }
    for (const { square } of world.knownFood) {
      if (!water[square] && !hills.has(square) && !ants.has(square)) food.add(square);
    }
  }

  freeSquare(what: string, at: Where, rivals: readonly (Set<number> | Map<number, number>)[]): number {
    const { x, y, square } = this.turn.place(at);
    const rival = rivals.find((squares) => squares.has(square));
    if (rival === undefined && (what === "water" || !this.water[square])) return square;
    const names = new Map<unknown, string>([
      [this.ants, "an ant"],
      [this.hills, "a hill"],
      [this.food, "food"],
    ]);
    throw new RangeError(`the guessed ${what} at x ${x}, y ${y} is on ${names.get(rival) ?? "water"}`);
  }

  private place(what: string, { at, owner }: GuessedPiece, owners: Map<number, number>): void {
    if (at === undefined) throw new TypeError(`a guessed ${what} is { at, owner }`);
    checkRange(`a guessed ${what}'s owner`, owner, 0, MAX_PLAYERS - 1);
    if (owners.get(this.turn.squareOf(at)) === owner) return;
    owners.set(this.freeSquare(what, at, [owners, this.food]), owner);
  }
}

function placementsIn(owners: ReadonlyMap<number, number>): Placement[] {
  return Array.from(owners, ([square, owner]): Placement => ({ square, owner }));
}

function checkTallies(name: string, tallies: readonly number[] = [], least: number): void {
  checkRange(`the length of ${name}`, tallies.length, 0, MAX_PLAYERS);
  for (const tally of tallies) checkRange(`each of ${name}`, tally, least, MAX_TALLY);
}

/** A position that is being played has not ended, so an ending that holds in it shows that something is hidden. */
function waiveEndingsThatHold(state: Int32Array, rules: Rules): void {
  const ending = rules.earlyEnding(state);
  if (ending === layout.RANK_STABILIZED) state[layout.WAIVERS] = layout.HIDDEN_HILLS;
  else if (ending !== layout.PLAYING) state[layout.WAIVERS] = layout.HIDDEN_ANTS;
}

/** Our living ants take the first slots, in the colony's order, and our dead the next. */
export function startOf(
  turn: View,
  world: World,
  guess: AntsSimulationOptions,
  rules: Rules,
): { state: Int32Array; water: Uint8Array } {
  checkTallies("hives", guess.hives, 0);
  checkTallies("scores", guess.scores, -MAX_TALLY);
  const { settings, colony, ledger } = world;
  const position = new Position(turn, world, guess);
  const { water, food } = position;
  const ants = placementsIn(position.ants);
  const hills = placementsIn(position.hills).sort((one, other) => one.square - other.square);
  const coming = (guess.newFood ?? []).map(({ at, turn: due }) => {
    checkRange("the turn of new food", due, world.turn, MAX_TALLY);
    return { square: position.freeSquare("new food", at, [position.hills]), due };
  });
  coming.sort((one, other) => one.due - other.due);
  const playerCount = [...ants, ...hills].reduce(
    (count, { owner }) => Math.max(count, owner + 1),
    Math.max(MIN_PLAYERS, ledger.playerCount, guess.hives?.length ?? 0, guess.scores?.length ?? 0),
  );
  checkRange("the number of players", playerCount, MIN_PLAYERS, MAX_PLAYERS);
  const players = [...Array(playerCount).keys()];
  const hives = players.map((player) => guess.hives?.[player] ?? ledger.hives[player] ?? 0);
  const foodSlots = food.size + coming.length;
  const turnsLeft = Math.max(1, settings.turns - world.turn + 1);
  const births = Math.min(
    hives.reduce((sum, hive) => sum + hive, foodSlots),
    hills.length * turnsLeft,
  );
  const isWhole = guess.isComplete ?? (world.isScene || world.visible.count() === water.length);
  const waivers = isWhole ? 0 : layout.HIDDEN_ANTS;
  const state = createState(
    { settings, playerCount, water, hills, cutoffTurns: CONTEST_CUTOFF.turns, waivers },
    { ants: ants.length + colony.dead.length + world.enemyDead.length + births, food: foodSlots },
  );

  const played = world.turn - 1;
  state[layout.TURN] = played;
  for (const ant of colony.living) addAnt(state, ant, ant.born - 1, 0);
  for (const ant of colony.dead) addAnt(state, ant, ant.born - 1, Math.max(1, played));
  for (const ant of ants.slice(colony.living.length)) addAnt(state, ant, played, 0);
  for (const ant of world.enemyDead) addAnt(state, ant, played, Math.max(1, played));
  for (const square of food) addFood(state, square);
  listIn(state, layout.FOOD_SQUARES).set(
    coming.map(({ square }) => square),
    food.size,
  );
  listIn(state, layout.FOOD_ARRIVALS).set(
    coming.map(({ due }) => due),
    food.size,
  );
  listIn(state, layout.HILL_TOUCHES).set(hills.map(({ square }) => ledger.touches.get(square) ?? 0));
  listIn(state, layout.HIVES).set(hives);
  listIn(state, layout.SCORES).set(players.map((player) => guess.scores?.[player] ?? ledger.scoreOf(player)));
  listIn(state, layout.EJECTED).set(ledger.ejected);
  waiveEndingsThatHold(state, rules);
  return { state, water };
}
