import type { Difference } from "../../../core/replay.js";
import { STILL } from "../../../grid/torus.js";
import { NEUTRAL } from "../board.js";
import { explainTurn, stateAt } from "./ejections.js";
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
  const closest = explainTurn(recording, turn);
  if (closest.squares.length === 0) return null;
  const [square] = closest.squares;
  const isOwner = after.owners[square] !== closest.frame.owners[square];
  const layer = isOwner ? "owners" : "strengths";
  return {
    subject: `${nameSquare(square, terrain.width)} ${isOwner ? "owner" : "strength"}`,
    recorded: `${after[layer][square]}`,
    computed: `${closest.frame[layer][square]}`,
  };
}

function checkEnding(recording: Recording, turn: number): Mismatch | null {
  const { names, frames } = recording;
  // Frame 0 is saved before the set-up exchange, in which ejections can end a game of several players.
  if (turn === 0 && names.length > 1) return null;
  const { isOver } = stateAt(recording, turn);
  if (isOver === (turn === frames.length - 1)) return null;
  const [recorded, computed] = isOver ? ["goes on", "ends"] : ["ends", "goes on"];
  return { subject: "the game", recorded, computed };
}

function nameSquare(square: number, width: number): string {
  return `square (${square % width}, ${Math.floor(square / width)})`;
}
