import type { Prompt } from "../../../core/protocol.js";
import { copyFrame, type Frame, type GameMap } from "../board.js";
import type { SetupMessage, TurnMessage } from "./message.js";
import { NumberWriter } from "./number-line.js";

/** A run of one square, "1 6 ", and a strength, "255 ". */
const MAX_CHARACTERS_PER_SQUARE = 8;

function boardLine({ owners, strengths }: Frame): string {
  const writer = new NumberWriter(owners.length * MAX_CHARACTERS_PER_SQUARE);
  for (let start = 0, end = 0; start < owners.length; start = end) {
    const owner = owners[start];
    while (end < owners.length && owners[end] === owner) end++;
    writer.add(end - start);
    writer.add(owner);
  }
  writer.addAll(strengths);
  return `${writer.take()}\n`;
}

export function setupPrompt(map: GameMap, playerId: number): Prompt<SetupMessage> {
  const { width, height, productions } = map;
  return {
    message: (): SetupMessage => ({
      phase: "setup",
      playerId,
      width,
      height,
      productions: productions.slice(),
      ...copyFrame(map),
    }),
    text: (): string => `${playerId}\n${width} ${height} \n${productions.join(" ")} \n${boardLine(map)}`,
  };
}

/** Every player sees the same board, so one prompt serves all seats and its text is made once. */
export function turnPrompt(frame: Frame): Prompt<TurnMessage> {
  let text: string | undefined;
  return {
    message: (): TurnMessage => ({ phase: "turn", ...copyFrame(frame) }),
    text: (): string => {
      text ??= boardLine(frame);
      return text;
    },
  };
}
