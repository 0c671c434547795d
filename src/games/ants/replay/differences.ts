import type { Difference } from "../../../core/replay.js";
import type { AntEntry, FoodEntry, HillEntry, Recording } from "./recording.js";

/** The life of one ant, food or hill. `name` is the same in both replays. */
interface Life {
  readonly name: string;
  readonly firstTurn: number;
  readonly lastTurn: number;
  readonly arrival: string;
  readonly moves: string;
  readonly fate: string;
}

function livesIn({ replaydata: { ants, food, hills } }: Recording): Life[] {
  return [
    ...ants.map(
      ([row, col, born, died, owner, moves]: AntEntry): Life => ({
        name: `ant born at ${row} ${col} in turn ${born}`,
        firstTurn: born,
        lastTurn: died,
        arrival: `player ${owner}'s`,
        moves,
        fate: "dead",
      }),
    ),
    ...hills.map(
      ([row, col, owner, razed]: HillEntry): Life => ({
        name: `hill at ${row} ${col}`,
        firstTurn: 0,
        lastTurn: razed,
        arrival: `player ${owner}'s`,
        moves: "",
        fate: "razed",
      }),
    ),
    ...food.map(
      ([row, col, placed, removed, ...gatherer]: FoodEntry): Life => ({
        name: `food placed at ${row} ${col} in turn ${placed}`,
        firstTurn: placed,
        lastTurn: removed,
        arrival: "placed",
        moves: "",
        fate: gatherer.length === 0 ? "gone to nobody" : `gathered by player ${gatherer}`,
      }),
    ),
  ];
}

function* lifeDifferences(recorded: Life, computed: Life): Generator<Difference> {
  const differ = (turn: number, subject: string, tell: (life: Life) => string): Difference[] =>
    tell(recorded) === tell(computed)
      ? []
      : [{ turn, subject, recorded: tell(recorded), computed: tell(computed) }];
  const { name, firstTurn } = recorded;
  yield* differ(firstTurn, name, (life: Life): string => life.arrival);
  const end = Math.min(recorded.lastTurn, computed.lastTurn);
  yield* differ(end, name, (life: Life): string => (life.lastTurn === end ? life.fate : "still there"));
  if (recorded.moves === computed.moves) return;
  let age = 0;
  while (recorded.moves[age] === computed.moves[age]) age++;
  yield* differ(
    firstTurn + 1 + age,
    `move of the ${name}`,
    (life: Life): string => life.moves[age] ?? "none",
  );
}

function* pieceDifferences(recorded: Recording, computed: Recording): Generator<Difference> {
  const unmatched = new Map(livesIn(computed).map((life: Life): [string, Life] => [life.name, life]));
  for (const life of livesIn(recorded)) {
    const counterpart = unmatched.get(life.name);
    unmatched.delete(life.name);
    if (counterpart !== undefined) yield* lifeDifferences(life, counterpart);
    else yield { turn: life.firstTurn, subject: life.name, recorded: life.arrival, computed: "none" };
  }
  for (const life of unmatched.values()) {
    yield { turn: life.firstTurn, subject: life.name, recorded: "none", computed: life.arrival };
  }
}

function* historyDifferences(recorded: Recording, computed: Recording): Generator<Difference> {
  for (const key of ["scores", "hive_history"] as const) {
    for (const [player, ours] of computed.replaydata[key]?.entries() ?? []) {
      const theirs = recorded.replaydata[key]?.[player] ?? ours;
      const subject = `player ${player} ${key === "scores" ? "score" : "hive"}`;
      const longer = ours.length > theirs.length ? ours : theirs;
      const turn = longer.findIndex((_: number, index: number): boolean => ours[index] !== theirs[index]);
      if (turn >= 0)
        yield { turn, subject, recorded: `${theirs[turn] ?? "none"}`, computed: `${ours[turn] ?? "none"}` };
    }
  }
}

function resultsIn({
  replaydata: data,
  game_length,
  status,
  playerturns,
  score,
  rank,
}: Recording): Record<string, unknown> {
  const { cutoff, bonus, ranking_turn, winning_turn } = data;
  return { game_length, cutoff, status, playerturns, bonus, score, rank, ranking_turn, winning_turn };
}

function* resultDifferences(recorded: Recording, computed: Recording): Generator<Difference> {
  const ours = resultsIn(computed);
  for (const [subject, value] of Object.entries(resultsIn(recorded))) {
    if (value === undefined || `${value}` === `${ours[subject]}`) continue;
    yield { turn: computed.game_length, subject, recorded: `${value}`, computed: `${ours[subject]}` };
  }
}

function earliest(...lists: Iterable<Difference>[]): Difference | null {
  let first: Difference | null = null;
  for (const list of lists) {
    for (const difference of list) if (first === null || difference.turn < first.turn) first = difference;
  }
  return first;
}

/** Of all the ways in which two records of a game differ, the one in the earliest turn. */
export function firstDifference(recorded: Recording, computed: Recording): Difference | null {
  const finders = [pieceDifferences, historyDifferences, resultDifferences];
  return earliest(...finders.map((find) => find(recorded, computed)));
}

export function firstDifferenceInPieces(recorded: Recording, computed: Recording): Difference | null {
  return earliest(pieceDifferences(recorded, computed));
}
