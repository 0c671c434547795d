import { STILL } from "../../../grid/torus.js";
import type { Disc } from "../map/disc.js";
import type { Board } from "./board.js";
import { type Ant, type Hill, STEP_LETTERS } from "./pieces.js";
import { chargeFor, RAZE_POINTS } from "./scoring.js";

/** Ants that end on one square all die, whoever owns them. */
export function move(board: Board): void {
  const collided = new Set<Ant>();
  for (const ant of board.livingAnts) board.lift(ant);
  for (const ant of board.livingAnts) {
    ant.square = board.torus.neighbour(ant.square, ant.order);
    ant.moves += STEP_LETTERS[ant.order];
    ant.order = STILL;
    const occupant = board.antAt[ant.square];
    if (occupant === null) board.putDown(ant);
    else collided.add(occupant).add(ant);
  }
  board.deadAnts = [];
  board.kill(collided);
}

function enemiesOf(ant: Ant, { antAt }: Board, range: Disc): Ant[] {
  const squares = range.around(ant.square);
  const enemies: Ant[] = [];
  for (let index = 0; index < squares.length; index++) {
    const other = antAt[squares[index]];
    if (other !== null && other.owner !== ant.owner) enemies.push(other);
  }
  return enemies;
}

/** An ant dies if some enemy in range has no more enemies to face than it has. */
export function battle(board: Board, range: Disc): void {
  for (const ant of board.livingAnts) ant.enemyCount = enemiesOf(ant, board, range).length;
  const loses = (ant: Ant): boolean =>
    ant.enemyCount > 0 &&
    enemiesOf(ant, board, range).some((enemy: Ant): boolean => enemy.enemyCount <= ant.enemyCount);
  board.kill(new Set(board.livingAnts.filter(loses)));
}

export function raze(board: Board): void {
  for (const hill of board.standingHills) {
    const ant = board.antAt[hill.square];
    if (ant === null) continue;
    if (ant.owner === hill.owner) hill.touchedTurn = board.turn;
    else {
      hill.razedTurn = board.turn;
      board.players[ant.owner].score += RAZE_POINTS;
      chargeFor(board, hill);
    }
  }
  board.standingHills = board.standingHills.filter((hill: Hill): boolean => hill.razedTurn === null);
}

/** The hills that have waited longest go first; `breakTies` orders the rest. */
export function spawn(board: Board, breakTies: (hills: Hill[]) => Hill[]): void {
  for (const player of board.players) {
    if (player.hive === 0) continue;
    const free = board.hillsOf(player).filter((hill: Hill): boolean => board.antAt[hill.square] === null);
    const queue = breakTies(free).sort(
      (one: Hill, other: Hill): number => one.touchedTurn - other.touchedTurn,
    );
    for (const hill of queue.slice(0, player.hive)) {
      hill.touchedTurn = board.turn;
      player.hive--;
      board.addAnt(hill);
    }
  }
}

/** Food within reach of two players is lost to both. */
export function gather(board: Board, reach: Disc): void {
  for (const food of board.foodAt.values()) {
    const squares = reach.around(food.square);
    let ownerBits = 0;
    for (let index = 0; index < squares.length; index++) {
      const ant = board.antAt[squares[index]];
      if (ant !== null) ownerBits |= 1 << ant.owner;
    }
    if (ownerBits === 0) continue;
    board.removeFood(food);
    const owner = 31 - Math.clz32(ownerBits);
    if (ownerBits !== 1 << owner) continue;
    food.gatherer = owner;
    board.players[owner].hive++;
  }
}
