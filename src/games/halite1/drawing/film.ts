import type { Point } from "../../../core/annotations.js";
import type { Film, Highlight, Series } from "../../../core/film.js";
import { NORTH, WEST } from "../../../grid/torus.js";
import { destinationTable, type Frame, NEUTRAL } from "../board.js";
import { nameOfSilentBot } from "../protocol/reply.js";
import type { Recording } from "../replay/recording.js";
import type { Halite1Replay } from "../replay/replay.js";
import { bestFirst, type Career } from "../rules/ending.js";
import { packFrames, type Scenes } from "./scenes.js";

export function makeFilm({ recording }: Halite1Replay): Film<Scenes> {
  const { terrain, frames, moves } = recording;
  const territory = sumOverSquares(recording, (): number => 1);
  const careers = territory.map(
    (squares: number[], seat: number): Career => careerOf(squares, seat + 1, recording.names[seat]),
  );
  const ranking = careers.toSorted(bestFirst);
  const series: Series[] = [
    { title: "Territory", label: "Squares", values: territory },
    {
      title: "Production",
      label: "Prod.",
      values: sumOverSquares(recording, (square: number): number => terrain.productions[square]),
    },
    {
      title: "Strength",
      label: "Str.",
      values: sumOverSquares(recording, (square: number, frame: Frame): number => frame.strengths[square]),
    },
  ];
  return {
    width: terrain.width,
    height: terrain.height,
    isGrid: true,
    captions: [],
    ranks: careers.map((career: Career): number => ranking.indexOf(career) + 1),
    series,
    highlights: [...firstContacts(recording), ...careers.flatMap(downfallOf), ...leadChanges(territory)],
    deaths: [],
    scenes: {
      productions: Array.from(terrain.productions),
      moves: moves.map((layer: Uint8Array): number[] => Array.from(layer)),
      ...packFrames(frames),
    },
  };
}

/** By seat, then by frame. */
function sumOverSquares(
  { names, frames }: Recording,
  worth: (square: number, frame: Frame) => number,
): number[][] {
  const sums = names.map((): number[] => frames.map((): number => 0));
  frames.forEach((frame: Frame, index: number): void => {
    frame.owners.forEach((owner: number, square: number): void => {
      if (owner !== NEUTRAL) sums[owner - 1][index] += worth(square, frame);
    });
  });
  return sums;
}

function careerOf(territory: readonly number[], id: number, name: string): Career {
  // Frame 0 still shows a bot that failed in the set-up; only its name gives it away.
  if (name === nameOfSilentBot(id)) return { id, diedIn: 0, territory: 0, territorySum: 1 };
  return {
    id,
    diedIn: territory.includes(0) ? territory.indexOf(0) : null,
    territory: territory[territory.length - 1],
    territorySum: territory.reduce((sum: number, squares: number): number => sum + squares),
  };
}

function downfallOf({ id, diedIn }: Career): Highlight[] {
  return diedIn ? [{ turn: diedIn, seat: id - 1, text: "is out" }] : [];
}

/** A lead counts from a clear margin, or an even game would be full of them. */
function leadChanges(territory: readonly number[][]): Highlight[] {
  const changes: Highlight[] = [];
  let leader = -1;
  for (let turn = 1; turn < territory[0].length; turn++) {
    const sizes = territory.map((squares: number[]): number => squares[turn]);
    const [most, second = most] = sizes.toSorted((one: number, other: number): number => other - one);
    if (most < second * 1.05 + 5 || sizes.indexOf(most) === leader) continue;
    leader = sizes.indexOf(most);
    changes.push({ turn, seat: leader, text: "takes the lead in territory" });
  }
  return changes;
}

/** Two players meet when both stand beside one empty square. */
function firstContacts({ terrain, frames }: Recording): Highlight[] {
  const destinations = destinationTable(terrain);
  const contacts = new Map<string, Highlight>();
  frames.slice(0, -1).forEach(({ owners, strengths }: Frame, frame: number): void => {
    for (let square = 0; square < owners.length; square++) {
      if (owners[square] !== NEUTRAL || strengths[square] > 0) continue;
      const beside = destinations.subarray(square * 5 + NORTH, square * 5 + WEST + 1);
      const ids = Array.from(beside, (other: number): number => owners[other]).filter(Boolean);
      const [first, last] = [Math.min(...ids), Math.max(...ids)];
      if (first >= last || contacts.has(`${first} ${last}`)) continue;
      const at: Point = { x: square % terrain.width, y: Math.floor(square / terrain.width) };
      contacts.set(`${first} ${last}`, {
        turn: frame + 1,
        seat: first - 1,
        text: `meets player ${last}`,
        at,
      });
    }
  });
  return [...contacts.values()];
}
