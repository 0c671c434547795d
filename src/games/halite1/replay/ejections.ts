// The file does not record ejections, so any that would explain the next frame are accepted.
import { STILL } from "../../../grid/torus.js";
import { abandonSquares, type Frame, NEUTRAL } from "../board.js";
import { nameOfSilentBot } from "../protocol/reply.js";
import { Halite1State } from "../simulation/flat.js";
import type { Recording } from "./recording.js";

export interface Explanation {
  readonly ejected: readonly number[];
  /** What the recorded moves then lead to, and where the record differs. */
  readonly frame: Frame;
  readonly squares: readonly number[];
}

export function stateAt({ terrain, names, frames, maxTurns }: Recording, frame: number): Halite1State {
  return Halite1State.of(
    { ...terrain, ...frames[frame] },
    { playerCount: names.length, turnsPlayed: frame, maxTurns },
  );
}

/** The fewest ejections that bring a turn closest to its record. */
export function explainTurn(recording: Recording, turn: number): Explanation {
  const { frames } = recording;
  const [before, after, moves] = [frames[turn - 1], frames[turn], recording.moves[turn - 1]];
  const explanations = subsetsOf(vanishedWithoutMoving(before, moves, after)).map((ejected): Explanation => {
    const frame = stateAt(recording, turn - 1);
    for (const id of ejected) abandonSquares(frame, id);
    frame.play(moves);
    return { ejected, frame, squares: differingSquares(after, frame) };
  });
  return explanations.sort(
    (one, other) => one.squares.length - other.squares.length || one.ejected.length - other.ejected.length,
  )[0];
}

/** By seat, the turn of its ejection (0 is the set-up), or null. One that changed nothing cannot be seen. */
export function ejectionTurns(recording: Recording): (number | null)[] {
  return recording.names.map((name: string, seat: number): number | null => {
    const id = seat + 1;
    const lastTurn = recording.frames.findIndex(({ owners }: Frame): boolean => !owners.includes(id));
    // Frame 0 still shows a bot that failed in the set-up; only its name gives it away.
    if (name === nameOfSilentBot(id) && (lastTurn === 1 || recording.moves.length === 0)) return 0;
    return lastTurn > 0 && explainTurn(recording, lastTurn).ejected.includes(id) ? lastTurn : null;
  });
}

function playersOn({ owners }: Frame): Set<number> {
  const players = new Set(owners);
  players.delete(NEUTRAL);
  return players;
}

/** The players that may have been ejected: an ejected player's moves are recorded as still. */
function vanishedWithoutMoving(before: Frame, moves: Uint8Array, after: Frame): number[] {
  const hasMoved = (id: number): boolean =>
    moves.some((move: number, square: number): boolean => move !== STILL && before.owners[square] === id);
  return [...playersOn(before)].filter((id: number): boolean => !after.owners.includes(id) && !hasMoved(id));
}

function subsetsOf([first, ...rest]: readonly number[]): number[][] {
  if (first === undefined) return [[]];
  return subsetsOf(rest).flatMap((subset: number[]): number[][] => [subset, [first, ...subset]]);
}

function differingSquares(recorded: Frame, computed: Frame): number[] {
  const squares: number[] = [];
  for (let square = 0; square < recorded.owners.length; square++) {
    const isSame =
      recorded.owners[square] === computed.owners[square] &&
      recorded.strengths[square] === computed.strengths[square];
    if (!isSame) squares.push(square);
  }
  return squares;
}
