import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { compare, ladder, playGame, tune } from "halyard/arena";
import { expect, it } from "vitest";
import { linkDependencies } from "../author/support.js";
import { conclusions, growerSource, project, TINY } from "./support.js";

const small = { game: "halite1", size: { width: 8, height: 8 }, seed: 1 };

it("resolves to what the command prints, and reports its progress", async () => {
  const { json, path } = project();
  const done: number[] = [];
  const onProgress = (progress) => done.push(progress.done);
  const bots = ["improved", "random"] as const;
  const report = await compare({
    ...small,
    bots,
    games: 4,
    workers: 1,
    results: path("a.jsonl"),
    onProgress,
  });
  expect(conclusions(report)).toEqual(
    conclusions(json("compare", "halite1", ...bots, ...TINY, "--seed", "1", "--games", "4")),
  );
  expect([done[0], done.at(-1)]).toEqual([0, 4]);
});

it("stops at its signal, with the finished games saved", async () => {
  const { path } = project();
  const stop = new AbortController();
  const options = {
    ...small,
    bots: ["improved", "random"],
    games: 5000,
    workers: 1,
    results: path("a.jsonl"),
  };
  const onProgress = ({ done }) => done > 1 && stop.abort();
  const stopped = await ladder({ ...options, signal: stop.signal, onProgress });
  expect([stopped.finished, stopped.run.played > 1]).toEqual([false, true]);
  const game = playGame({ ...small, bots: options.bots, signal: stop.signal });
  await expect(game).rejects.toMatchObject({ name: "AbortError" });
});

it.each([
  [() => compare({ ...small, bots: ["random"] } as never), "bots.1: is missing"],
  [() => compare({ ...small, bots: ["random", "random"], gmes: 4 } as never), 'no option "gmes"'],
  [() => tune({ ...small, bot: "improved", games: 0.5 }), "games: expected a whole number"],
  [() => playGame("halite1" as never), "expected one object of options"],
  [() => playGame({ game: "chess", bots: [] }), 'there is no game "chess"'],
  [() => playGame({ ...small, bots: ["random", "random"], turn: 3 }), "--turn: add --from"],
])("names the cause of bad use (%#)", async (call, cause) => {
  await expect(call()).rejects.toMatchObject({ name: "InputError", message: expect.stringContaining(cause) });
});

it("runs the manual's scripts, which end by themselves", () => {
  const { folder, write, run } = project();
  linkDependencies(folder);
  run("play", "halite1", "improved", "random", ...TINY, "--seed", "1", "--replay", "game.hlt");
  const printed = readFileSync("docs/library.md", "utf8")
    .match(/(?<=```js\n).*?(?=```)/gs)
    ?.map((script) => {
      write("script.mjs", script);
      return spawnSync(process.execPath, ["script.mjs"], { cwd: folder, encoding: "utf8" }).stdout;
    });
  expect(printed).toEqual([expect.stringMatching(/^[\d.]+ \[/), expect.stringMatching(/^\w+ \d+ 10\n$/)]);
});

it("keeps the clocks with a run, and tells the bots of them", () => {
  const { json, run, write, read } = project();
  write("timed.ts", growerSource("turn.log(turn.deadline.remainingMs() <= 595)"));
  const command =
    'echo "$HALYARD_TURN_TIME" >&2; read a; read b; read c; read d; echo name; read e; sleep 1; echo';
  const { turns, players } = json("play", "halite1", "timed.ts", command, ...TINY, "--turn-time", "700");
  expect([turns, players[1].ejected, players[1].stderrTail]).toEqual([1, "no reply within 700 ms", "700\n"]);
  expect(read("seat-0.log")).toBe("turn 1: true\n");

  const duel = [
    "compare",
    "halite1",
    "improved",
    "random",
    ...TINY,
    "--games",
    "2",
    "--losses",
    "0",
    "--results",
    "a.jsonl",
  ];
  json(...duel, "--max-turns", "3", "--turn-time", "900");
  expect(JSON.parse(read("a.jsonl").trimEnd().split("\n").at(-1) ?? "").turns).toBe(3);
  expect(run(...duel, "--max-turns", "4", "--turn-time", "900").stderr).toContain(
    "--max-turns (3 there, 4 here)",
  );
  expect(run(...duel, "--max-turns", "3").stderr).toContain("--turn-time (900 there, not set here)");
});
