import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { ResultsFile } from "../../src/arena/results/results-file.js";
import { scratchFolder } from "../support/cli.js";

const seat = { rank: 1, ejected: null, stderrTail: null, warning: null, turns: 1, meanMs: 0, maxMs: 0 };
const game = (index: number, lineup: number[]) => ({
  ...{ kind: "game", stage: 0, index, seed: 1, turns: 1, orders: "ab" },
  lineup,
  seats: lineup.map(() => seat),
});

it.each([[[0, 7]], [[0, 0]], [[0]], [[0, 1, 2]]])(
  "names the line of a game between bots %j",
  async (lineup) => {
    const path = join(scratchFolder(), "a.jsonl");
    const header = { format: "halyard-results", version: 1, seed: 1, settings: {} };
    const lines = [header, game(0, [1, 0]), game(1, lineup)];
    writeFileSync(path, lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
    await expect(ResultsFile.open({ path, settings: {}, seed: 1 })).rejects.toThrow(
      "a.jsonl: line 3 is damaged",
    );
  },
);
