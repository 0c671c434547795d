import { deflateRawSync } from "node:zlib";
import type { Point } from "../../../core/annotations.js";
import type { Film, Highlight, Series } from "../../../core/film.js";
import type { Standing } from "../../../core/match.js";
import { EJECTED } from "../../../drawing/blame.js";
import { NORTH, WEST } from "../../../grid/torus.js";
import { destinationTable, type Frame, NEUTRAL } from "../board.js";
import { ejectionTurns } from "../replay/ejections.js";
import { standingsOf } from "../replay/outcome.js";
import type { Recording } from "../replay/recording.js";
import type { Halite1Replay } from "../replay/replay.js";
import type { Scenes } from "./scenes.js";

export function makeFilm({ recording }: Halite1Replay): Film<Scenes> {
  const { terrain, frames, moves } = recording;
  const territory = sumOverSquares(recording, (): number => 1);
  // A bot that fails in the set-up leaves the board in turn 1.
  const ejections = ejectionTurns(recording).map((turn: number | null): number | null =>
    turn === 0 ? 1 : turn,
  );
  const exits = territory.flatMap((squares: number[], seat: number): Highlight[] => {
    const turn = ejections[seat] ?? squares.indexOf(0);
    const text = ejections[seat] === null ? "is out: its last piece has fallen" : EJECTED;
    return turn < 1 ? [] : [{ turn, seat, text, isExit: true }];
  });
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
    ranks: standingsOf(recording).map(({ rank }: Standing): number => rank),
    series,
    highlights: [...firstContacts(recording), ...exits, ...leadChanges(territory)],
    scenes: {
      productions: Array.from(terrain.productions),
      ownerChanges: packChanges(frames.map(({ owners }: Frame): Uint8Array => owners)),
      strengthChanges: packChanges(frames.map(({ strengths }: Frame): Uint8Array => strengths)),
      moves: deflateRawSync(Buffer.concat(moves)).toString("base64"),
      ejections,
    },
  };
}

function packChanges(layers: readonly Uint8Array[]): string {
  const reel = Buffer.concat(layers);
  const area = layers[0].length;
  for (let at = reel.length - 1; at >= area; at--) reel[at] -= reel[at - area];
  return deflateRawSync(reel).toString("base64");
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
