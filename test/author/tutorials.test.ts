import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { shellQuote } from "../../src/core/text.js";
import { games } from "../../src/games/registry.js";
import { scratchFolder } from "../support/cli.js";
import { checkout, linkDependencies, SHARED_KERNEL_CACHE, shellWithHalyard } from "./support.js";

/** Flags that only shorten a command's timing. */
const HURRY = { profile: " --backend wasm", bench: " --time 5" };

/** Writes the page's files and runs its commands, in order. `printed` has the last output of each command. */
function follow(name: string, edit = (page: string) => page) {
  const page = edit(readFileSync(join(checkout, "docs", name), "utf8"));
  const run = shellWithHalyard(SHARED_KERNEL_CACHE);
  let folder = scratchFolder();
  const printed = new Map<string, string>();
  for (const [, file, code] of page.matchAll(/^```(?:sh|\w+ file=(\S+))\n(.*?)^```$/gms)) {
    if (file) mkdirSync(dirname(join(folder, file)), { recursive: true });
    if (file) writeFileSync(join(folder, file), code);
    for (const line of file ? [] : code.trim().split("\n")) {
      if (line.startsWith("cd ")) folder = join(folder, line.slice(3));
      else if (line === "npm install") linkDependencies(folder);
      else printed.set(line.split(" ")[1], run(line + (HURRY[line.split(" ")[1]] ?? ""), folder));
    }
  }
  return { printed, folder, run };
}

it("the page on kernels works as written", () => {
  const { printed, folder, run } = follow("own-kernel.md");
  expect(printed.get("play")).toMatch(/^ +1 +\d +Wary /m);
  expect(printed.get("play")).not.toMatch(/ejected|threw/);
  linkDependencies(folder);
  run("halyard types assembly/*.ts; node_modules/.bin/tsc", folder);
  expect(readFileSync(join(folder, "wasm.d.ts"), "utf8")).toContain(
    "scale(values: ArrayLike<number>, factor: number): void",
  );
  expect(printed.get("profile")).toMatch(/^kernel:crowding +\d/m);
  expect(printed.get("bench")).toMatch(/^crowding .* 1000 units +[\d.,]+ +[\d.,]+ /m);
});

it("the page on simulation works as written", () => {
  const { printed, folder, run } = follow("simulation.md");
  expect(readFileSync(join(folder, "bot.ts"), "utf8").split("\n").length).toBeLessThan(80);
  expect(printed.get("compare")).toMatch(/: \+[4-6] =0 -\d in 6 games/);
  expect(printed.get("--import")).toMatch(/^ *ok \d+ - rollouts and a kernel agree/m);
  run("node_modules/.bin/tsc", folder);
});

it("the page on environments works as written", () => {
  const { printed, folder, run } = follow("environment.md");
  expect(Number.parseFloat(printed.get("--import") ?? "")).toBeGreaterThan(2);
  expect(existsSync(join(folder, "MyBot.js"))).toBe(true);
  run("node_modules/.bin/tsc", folder);
});

it("the page on a game of one's own works as written", () => {
  // Those commands' own tests, and the installed package's, run them on this game.
  const unrepeated = (page: string) => page.replace(/^halyard (view|rerun|profile|compare) .*\n/gm, "");
  const { printed, folder, run } = follow("own-game.md", unrepeated);
  expect(printed.get("verify")).toContain("(auction, 6 turns): exact");
  expect(printed.get("test")).toMatch(/ok \d+ - the game keeps its contract/);
  expect(printed.get("--import")).toMatch(/^ *ok \d+ - hermits/m);
  expect(readFileSync(join(folder, "MyBot.js"), "utf8")).not.toMatch(/RulesMatch|halyard-replay/);
  run("halyard types assembly/gaps.ts; node_modules/.bin/tsc", folder);
});

const python = process.env.HALYARD_PYTHON ?? "python3";
const FIND_TORCH = "import importlib.util as u; assert u.find_spec('torch') and u.find_spec('onnxscript')";

// PyTorch is too large a download for CI.
it.skipIf(spawnSync(python, ["-c", FIND_TORCH]).status !== 0)(
  "the page on PyTorch ends in a bot that plays",
  () => {
    const { folder, run } = follow("pytorch.md", (page) =>
      page
        .replace("python train.py 60", `${shellQuote(python)} -B train.py 1`)
        .replace("--games 20", "--games 2"),
    );
    const played = run(
      'halyard play halite2 "node MyBot.js" settler --seed 1 --max-turns 20 --replay game',
      folder,
    );
    expect(played).not.toMatch(/ejected|threw/);
    expect(run("halyard rerun game task.ts+model=model.json --player 0", folder)).toContain("20 of 20 turns");
  },
);

it.each(Object.keys(games))("the %s tutorial, followed as written, ends in a win", (game) => {
  const { printed, folder, run } = follow(`tutorial-${game}.md`);
  expect(printed.get("play")).toMatch(/^ +1 +\d +MyBot .*\n +2 /m);
  expect(printed.get("play")).not.toMatch(/ejected|threw/);
  expect(printed.get("rerun")).toMatch(/recorded orders on (\d+) of \1 turns/);
  expect(printed.get("test")).toMatch(/ok \d+ - beats/);
  expect(printed.get("profile")).toMatch(/^kernel:\w+ +\d/m);
  expect(existsSync(join(folder, "submission.zip"))).toBe(true);
  run("node_modules/.bin/tsc", folder);
});
