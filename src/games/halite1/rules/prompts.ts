import type { Prompt } from "../../../core/protocol.js";
import { copyFrame, type GameMap } from "../board.js";
import type { SetupMessage, TurnMessage } from "../protocol/message.js";
import { refereeKernels } from "./kernels.js";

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
    text: (): string =>
      `${playerId}\n${width} ${height} \n${productions.join(" ")} \n${refereeKernels().boardLine(map)}`,
  };
}

/** Every player sees the same board, so one prompt serves all seats and its text is made once. */
export function turnPrompt(board: GameMap): Prompt<TurnMessage> {
  let text: string | undefined;
  return {
    message: (): TurnMessage => ({ phase: "turn", ...copyFrame(board) }),
    text: (): string => {
      text ??= refereeKernels().boardLine(board);
      return text;
    },
  };
}
