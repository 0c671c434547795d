import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { loop } from "halyard/learn";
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

it("reports a loop as stopped when the stop also breaks the work under way", () => {
  const script = `
    import { loop } from "halyard/learn";
    const stop = new AbortController();
    const onProgress = () => { stop.abort(); throw new Error("The service is no longer running"); };
    const report = await loop({ game: "halite2", preset: "quick", out: process.argv[1], games: 1, workers: 1,
      opening: { tables: [["settler", "settler"]], maxTurns: 5 }, signal: stop.signal, onProgress });
    console.log(JSON.stringify(report));`;
  const output = execFileSync(process.execPath, ["--input-type=module", "-e", script, scratchFolder()], {
    encoding: "utf8",
  });
  expect(JSON.parse(output)).toMatchObject({ finished: false, rounds: [] });
});

it.each([
  [{ exploration: 2 }, /exploration/],
  [{ practice: { steps: 0 } }, /steps/],
  [{ practice: { maxTurns: 0.5 } }, /maxTurns/],
  [{ practice: { training: { dropout: 2 } } }, /dropout/],
  [{ practice: { tables: [["learner", "nobody-at-all"]] } }, /nobody-at-all/],
])("refuses %j before a loop plays or writes anything", async (options, message) => {
  const out = scratchFolder();
  await expect(loop({ game: "halite2", out, ...options })).rejects.toThrow(message);
  expect(readdirSync(out)).toEqual([]);
});
