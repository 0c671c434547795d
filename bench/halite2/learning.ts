import learned from "../../bots/halite2/learned/index.js";
import type { Backend } from "../../src/core/tools.js";
import { FleetModel, FleetSurvey } from "../../src/games/halite2/index.js";
import { CLASSIC_SPACE, signatureOf } from "../../src/games/halite2/learn/spaces.js";
import type { Halite2Message } from "../../src/games/halite2/protocol/message.js";
import { protocol } from "../../src/games/halite2/protocol/reader.js";
import { Turn } from "../../src/games/halite2/sdk/turn.js";
import { DEFAULT_HIDDEN, randomModel } from "../../src/network/model.js";
import { makeModelDocument } from "../../src/network/model-document.js";
import { createChunkReader } from "../../src/runtime/read-messages.js";
import { sceneTools } from "../../src/runtime/scene-tools.js";
import { standIn } from "../../src/runtime/stand-in.js";
import type { BenchCase, SuiteInput } from "../suite.js";
import { battlefieldMessages } from "./battlefield.js";

/** Above any real fleet. Ten times as many take seconds a turn. */
const MOST_SHIPS = 1000;

type Work = (turn: Turn<string>) => unknown;

function classicChoices(): Work {
  const model = FleetModel.from(
    makeModelDocument(randomModel(signatureOf(CLASSIC_SPACE), DEFAULT_HIDDEN, 1)),
  );
  return (turn: Turn<string>): unknown => model.best(turn, new FleetSurvey(turn, model.space, turn.myShips));
}

/** The size counts our own ships, all of which get a row; there are as many enemies. */
export function* suite({ sizes }: SuiteInput): Iterable<BenchCase> {
  const cases: Record<string, () => Work> = {
    "features and inference (60-256-256-3)": classicChoices,
    "features, inference and orders (learned)": (): Work => standIn(learned),
  };
  for (const [name, prepare] of Object.entries(cases)) {
    for (const size of sizes.filter((ships: number): boolean => ships <= MOST_SHIPS)) {
      yield {
        name,
        scene: `${size} ships a side`,
        size,
        isDetail: true,
        variants: (): Record<string, () => unknown> => variantsOf(prepare(), size),
      };
    }
  }
}

function variantsOf(work: Work, size: number): Record<string, () => unknown> {
  const message = [...createChunkReader(protocol)(battlefieldMessages(2 * size, 1).join(""))].at(
    -1,
  ) as Halite2Message;
  // A new turn each time, since a turn keeps what it has indexed.
  const choose = (backend: Backend): unknown => work(new Turn(sceneTools({ backend }), message, 1));
  return { wasm: (): unknown => choose("wasm"), ts: (): unknown => choose("ts") };
}
