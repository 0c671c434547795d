import { execFileSync } from "node:child_process";
import { expect, it } from "vitest";
import { scratchFolder } from "../support/cli.js";

it("runs the steps from halyard/learn, and stops on a signal with its games saved", () => {
  const script = `
    import { collect, train } from "halyard/learn";
    const [, folder] = process.argv;
    const options = { game: "halite2", preset: "quick", out: folder, games: 4, workers: 1, timeLimits: false,
      bots: ["settler", "settler"], size: { width: 120, height: 80 } };
    const stop = new AbortController();
    const first = await collect({ ...options, signal: stop.signal, onGames: ({ done }) => done === 2 && stop.abort() });
    const second = await collect(options);
    const trained = await train({ game: "halite2", data: [folder], out: folder + "/m.json", hidden: [8], epochs: 2 });
    console.log(JSON.stringify({ first, second, trained }));`;
  const output = execFileSync(process.execPath, ["--input-type=module", "-e", script, scratchFolder()], {
    encoding: "utf8",
  });
  const { first, second, trained } = JSON.parse(output);
  expect(first).toMatchObject({ finished: false, games: 2 });
  expect(second).toMatchObject({ finished: true, games: 4, resumed: 2 });
  expect(trained.rows).toBe(second.rows);
  expect(trained.epochs).toHaveLength(2);
});
