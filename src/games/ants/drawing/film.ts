import type { Film, Highlight } from "../../../core/film.js";
import { EJECTIONS } from "../replay/events.js";
import type { AntsReplay } from "../replay/open-replay.js";
import {
  type AntEntry,
  type FoodEntry,
  type HillEntry,
  lastTurnOf,
  type Recording,
  seatsOf,
} from "../replay/recording.js";
import type { Scenes } from "./scenes.js";

const DEATHS_IN_A_BATTLE = 5;

type Change = readonly [seat: number, turn: number, amount: number];

export function makeFilm({ recording }: AntsReplay): Film<Scenes> {
  const { map, hills, ants, food, viewradius2, attackradius2, cutoff } = recording.replaydata;
  const turnCount = recording.game_length;
  const scenes: Scenes = {
    terrain: map.data.join(""),
    turnCount,
    hills,
    ants,
    food,
    viewradius2,
    attackradius2,
  };
  const deathTurns = ants
    .map(([, , , turn]: AntEntry): number => turn)
    .filter((turn: number): boolean => turn <= turnCount);
  const population = ants.flatMap(([, , born, died, owner]: AntEntry): Change[] => [
    [owner, born, 1],
    [owner, died, -1],
  ]);
  const harvest = food.flatMap(([, , , removed, gatherer]: FoodEntry): Change[] =>
    gatherer === undefined ? [] : [[gatherer, removed, 1]],
  );
  const scores = scoresOf(recording);
  return {
    width: map.cols,
    height: map.rows,
    isGrid: true,
    captions: cutoff === undefined ? [] : [cutoff],
    ranks: (recording.rank ?? ranksBy(scores)).map((rank: number): number => rank + 1),
    series: [
      { title: "Ants", label: "Ants", values: runningTotals(recording, population) },
      { title: "Food gathered", label: "Food", values: runningTotals(recording, harvest) },
      { title: "Score", label: "Score", values: scores },
    ],
    highlights: [...razes(recording), ...departures(recording), ...battles(deathTurns)],
    scenes,
  };
}

function byFrame(recording: Recording, valueAt: (frame: number) => number): number[] {
  return Array.from({ length: recording.game_length + 1 }, (_: unknown, frame: number): number =>
    valueAt(frame),
  );
}

function runningTotals(recording: Recording, changes: readonly Change[]): number[][] {
  const steps = seatsOf(recording).map((): number[] => []);
  for (const [seat, turn, amount] of changes) steps[seat][turn] = (steps[seat][turn] ?? 0) + amount;
  return steps.map((seatSteps: number[]): number[] => {
    let total = 0;
    return byFrame(recording, (frame: number): number => {
      total += seatSteps[frame] ?? 0;
      return total;
    });
  });
}

/** A player's history stops when it is out, and lacks the final bonus. */
function scoresOf(recording: Recording): number[][] {
  return seatsOf(recording).map((seat: number): number[] => {
    const history = recording.replaydata.scores?.[seat] ?? [0];
    const values = byFrame(
      recording,
      (frame: number): number => history[Math.min(frame, history.length - 1)],
    );
    return recording.score === undefined ? values : values.with(-1, recording.score[seat]);
  });
}

function ranksBy(scores: readonly number[][]): number[] {
  const finals = scores.map((values: number[]): number => values[values.length - 1]);
  return finals.map(
    (score: number): number => finals.filter((other: number): boolean => other > score).length,
  );
}

function razes({ replaydata, game_length }: Recording): Highlight[] {
  return replaydata.hills.flatMap(([y, x, seat, turn]: HillEntry): Highlight[] =>
    turn <= game_length ? [{ turn, seat, text: "loses a hill", at: { x, y } }] : [],
  );
}

function departures(recording: Recording): Highlight[] {
  return (recording.status ?? []).flatMap((fate: string, seat: number): Highlight[] => {
    if (fate === "survived") return [];
    const end = fate === "eliminated" ? "its last ant has died" : fate;
    const text = EJECTIONS.has(fate) ? `is ejected: ${EJECTIONS.get(fate)}` : `is out: ${end}`;
    return [{ turn: Math.max(lastTurnOf(recording, seat), 1), seat, text, isExit: true }];
  });
}

/** The first blood, and each turn that is bloodier than all before it. */
function battles(deathTurns: readonly number[]): Highlight[] {
  const counts: number[] = [];
  for (const turn of deathTurns) counts[turn] = (counts[turn] ?? 0) + 1;
  const highlights: Highlight[] = [];
  let record = DEATHS_IN_A_BATTLE - 1;
  counts.forEach((count: number, turn: number): void => {
    if (count > record) highlights.push({ turn, seat: null, text: `${count} ants die, the most so far` });
    else if (highlights.length === 0) highlights.push({ turn, seat: null, text: "The first ants die" });
    record = Math.max(record, count);
  });
  return highlights;
}
