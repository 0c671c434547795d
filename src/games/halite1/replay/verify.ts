import type { Difference } from "../../../core/replay.js";
import { STILL } from "../../../grid/torus.js";
import { abandonSquares, copyFrame, type Frame, NEUTRAL } from "../board.js";
import { isFinished } from "../rules/ending.js";
import { refereeKernels } from "../rules/kernels.js";
import type { Recording } from "./recording.js";

type Mismatch = Omit<Difference, "turn">;

const OTHER_ENDING =
  "an engine that was altered to end games at another turn, since every turn follows the rules";

export function verifyRecording(recording: Recording): Difference | null {
  const earliest = (check: (turn: number) => Mismatch | null): Difference | null => {
    for (let turn = 0; turn < recording.frames.length; turn++) {
      const mismatch = check(turn);
      if (mismatch !== null) return { turn, ...mismatch };
    }
    return null;
  };
  const inPlay = earliest((turn) => (turn === 0 ? checkStart(recording) : checkTurn(recording, turn)));
  const inEnding = earliest((turn) => checkEnding(recording, turn));
  if (inEnding === null) return inPlay;
  if (inPlay === null) return { ...inEnding, likelyCause: OTHER_ENDING };
  return inPlay.turn <= inEnding.turn ? inPlay : inEnding;
}

function checkStart({ names, frames }: Recording): Mismatch | null {
  for (let id = 1; id <= names.length; id++) {
    const count = frames[0].owners.filter((owner: number): boolean => owner === id).length;
    if (count !== 1) return { subject: `player ${id} start squares`, recorded: `${count}`, computed: "1" };
  }
  return null;
}

/** The file does not record ejections, so any that would explain the next frame are accepted. */
function checkTurn(recording: Recording, turn: number): Mismatch | null {
  const { frames, terrain } = recording;
  const [before, after, moves] = [frames[turn - 1], frames[turn], recording.moves[turn - 1]];
  const stray = moves.findIndex(
    (move: number, square: number): boolean => move !== STILL && before.owners[square] === NEUTRAL,
  );
  if (stray >= 0) {
    const subject = `neutral ${nameSquare(stray, terrain.width)} move`;
    return { subject, recorded: `${moves[stray]}`, computed: `${STILL}` };
  }
  let closest: { frame: Frame; squares: number[] } | undefined;
  for (const ejected of subsetsOf(vanishedWithoutMoving(before, moves, after))) {
    const frame = copyFrame(before);
    for (const id of ejected) abandonSquares(frame, id);
    refereeKernels().playTurn({ ...terrain, ...frame, moves }, recording.names.length);
    const squares = differingSquares(after, frame);
    if (squares.length < (closest?.squares.length ?? Number.POSITIVE_INFINITY)) closest = { frame, squares };
  }
  if (closest === undefined || closest.squares.length === 0) return null;
  const [square] = closest.squares;
  const isOwner = after.owners[square] !== closest.frame.owners[square];
  const layer = isOwner ? "owners" : "strengths";
  return {
    subject: `${nameSquare(square, terrain.width)} ${isOwner ? "owner" : "strength"}`,
    recorded: `${after[layer][square]}`,
    computed: `${closest.frame[layer][square]}`,
  };
}

function checkEnding({ terrain, names, frames }: Recording, turn: number): Mismatch | null {
  // Frame 0 is saved before the set-up exchange, in which ejections can end a game of several players.
  if (turn === 0 && names.length > 1) return null;
  const progress = {
    playerCount: names.length,
    livingCount: playersOn(frames[turn]).size,
    turnsPlayed: turn,
  };
  const isOver = isFinished(terrain, frames[turn], progress);
  if (isOver === (turn === frames.length - 1)) return null;
  const [recorded, computed] = isOver ? ["goes on", "ends"] : ["ends", "goes on"];
  return { subject: "the game", recorded, computed };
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

function nameSquare(square: number, width: number): string {
  return `square (${square % width}, ${Math.floor(square / width)})`;
}
