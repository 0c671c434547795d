import { readFileSync } from "node:fs";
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
import type { BenchCase, SuiteInput } from "../suite.js";
import { battlefieldMessages } from "./battlefield.js";

const LEARNED_MODEL: URL = new URL("../../bots/halite2/learned/model.json", import.meta.url);

/** The size counts our own ships, all of which get a row; there are as many enemies. */
export function* suite({ sizes }: SuiteInput): Iterable<BenchCase> {
  const classic = makeModelDocument(randomModel(signatureOf(CLASSIC_SPACE), DEFAULT_HIDDEN, 1));
  const learned = JSON.parse(readFileSync(LEARNED_MODEL, "utf8"));
  for (const [label, model] of Object.entries({ "60-256-256-3": classic, learned })) {
    for (const size of sizes) {
      yield {
        name: `features and inference (${label})`,
        scene: `${size} ships a side`,
        size,
        isDetail: true,
        variants: (): Record<string, () => unknown> => variantsOf(FleetModel.from(model), size),
      };
    }
  }
}

function variantsOf(model: FleetModel, size: number): Record<string, () => unknown> {
  const message = [...createChunkReader(protocol)(battlefieldMessages(2 * size, 1).join(""))].at(
    -1,
  ) as Halite2Message;
  const choose = (backend: Backend): unknown => {
    // A new turn each time, since a turn keeps what it has indexed.
    const turn = new Turn(sceneTools({ backend }), message, 1);
    return model.best(turn, new FleetSurvey(turn, model.space, turn.myShips));
  };
  return { wasm: (): unknown => choose("wasm"), ts: (): unknown => choose("ts") };
}
