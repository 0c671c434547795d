import { spawnSync } from "node:child_process";
import { appendFileSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { games } from "../../src/games/registry.js";
import { cliPath, halyard, scratchFolder } from "../support/cli.js";
import {
  AWKWARD_NAME,
  linkDependencies,
  SHARED_KERNEL_CACHE,
  shell,
  shellWithHalyard,
  userEnvironment,
} from "./support.js";

const edit = (path: string, from: string, to: string) =>
  writeFileSync(path, readFileSync(path, "utf8").replace(from, to));

describe("new", () => {
  it("prints commands that play at once, in a folder with an awkward name, and errors name the author's line", () => {
    const cwd = scratchFolder();
    const { commands } = JSON.parse(
      halyard(["new", "--json", "--", "Halite1", AWKWARD_NAME], { cwd }).stdout,
    );
    const bot = join(cwd, AWKWARD_NAME, "bot.ts");
    edit(bot, "play(turn: Turn): void {", '$& if (turn.number === 9) { gc(); throw new Error("mine"); }');
    const line = readFileSync(bot, "utf8").split('"mine"')[0].split("\n").length;
    // Node holds source maps weakly, so the bot collects garbage before it throws.
    const printed = shell({ ...userEnvironment(), NODE_OPTIONS: "--expose-gc" })(
      `${commands.join("\n")} --size 10x10 --seed 1`,
      cwd,
    );
    expect(printed).toMatch(/\d +MyBot/);
    expect(printed).toContain(`(${bot}:${line}:`);

    edit(bot, '"mine"', '"mine" }');
    expect(halyard(["play", "halite1", bot, "random"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(`${bot}:${line}:`),
    });
  });

  it("fills the current folder, but never replaces a file", () => {
    const cwd = scratchFolder();
    for (const name of [".gitignore", "tsconfig.json"]) writeFileSync(join(cwd, name), "mine");
    expect(halyard(["new", "ants", "."], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("already has tsconfig.json"),
    });
    expect(readdirSync(cwd).sort()).toEqual([".gitignore", "tsconfig.json"]);
    expect(halyard(["new", "ants", "tsconfig.json"], { cwd }).stderr).toContain("not a directory");

    mkdirSync(join(cwd, "repo"));
    writeFileSync(join(cwd, "repo/.gitignore"), "mine");
    const bin = scratchFolder();
    symlinkSync(cliPath, join(bin, "halyard"));
    expect(shell(userEnvironment(bin))("halyard new ants .", join(cwd, "repo"))).toMatch(
      /:\n {2}halyard play ants/,
    );
    expect(readFileSync(join(cwd, "repo/.gitignore"), "utf8")).toBe("mine");
    expect(shell(userEnvironment())("tar -tzf vendor/*.tgz package/src", join(cwd, "repo"))).toContain(
      "env/python/halyard_env/__init__.py",
    );
  });
});

describe("new --from", () => {
  it.each([...Object.keys(games).map((game) => [game, "champion"]), ["halite2", "Learned"]])(
    "copies %s's %s, which builds, passes its test and gives the same orders",
    (game, bot) => {
      const cwd = scratchFolder();
      const run = shellWithHalyard(SHARED_KERNEL_CACHE);
      run(`halyard new ${game} . --from ${bot}`, cwd);
      linkDependencies(cwd);
      run("node_modules/.bin/tsc && node --import halyard/register --test bot.test.ts", cwd);
      const size = { halite2: "240x160", halite1: "12x12", ants: "48x48" }[game];
      const flags = `--seed 1 --size ${size} --max-turns 15 --no-time-limits --replay game --json`;
      const [{ id }] = JSON.parse(run(`halyard play ${game} ${bot} ${bot} ${flags}`, cwd)).players;
      const rerun = run(`halyard rerun game bot.ts --player ${id} --no-time-limits`, cwd);
      expect(rerun).toContain("the recorded orders on 15 of 15 turns");
    },
  );

  it("has a manual whose wrapper plays as its base, also when packed", () => {
    const cwd = scratchFolder();
    const run = shellWithHalyard();
    const source = readFileSync("docs/tools.md", "utf8").match(/(?<=```ts\n)import \{ standIn.*?(?=```)/s);
    writeFileSync(join(cwd, "bot.ts"), String(source));
    run("halyard play halite2 tactician settler --seed 1 --max-turns 30 --replay game", cwd);
    const rerun = run("halyard pack halite2 bot.ts --out bot.js; halyard rerun game bot.js --player 0", cwd);
    expect(rerun).toContain("the recorded orders on 30 of 30 turns");
  });

  it("lists the bundled bots for a name that is not one", () => {
    const { status, stderr } = halyard(["new", "ants", ".", "--from", "../halite2"], {
      cwd: scratchFolder(),
    });
    expect([status, stderr]).toEqual([
      2,
      expect.stringContaining("choose from champion, forager, learned, walker"),
    ]);
  });
});

describe("new --kernel", () => {
  it.each(Object.keys(games))(
    "makes a %s bot that packs, and gives the same orders without SIMD",
    async (name) => {
      const cwd = scratchFolder();
      const run = shellWithHalyard(SHARED_KERNEL_CACHE);
      run(`halyard new ${name} . --kernel; halyard pack ${name} bot.ts --out packed.js`, cwd);
      linkDependencies(cwd);
      run("node_modules/.bin/tsc", cwd);

      const { game } = await games[name]();
      const match = game.createMatch({ names: ["a", "b"], seed: 1, record: false });
      let input = "";
      for (let turn = 0; turn < 12; turn++) {
        input += match.prompt(0).text();
        const idle = {
          lines: [turn === 0 && game.readsStderr ? "idle" : ""],
          milliseconds: 0,
          failure: null,
        };
        match.step([idle, idle]);
      }
      const answer = (...flags: string[]) =>
        spawnSync(process.execPath, [...flags, "packed.js"], { cwd, input, encoding: "utf8" }).stdout;
      const logs = () => run("cat *.log 2>/dev/null || true; rm -f *.log", cwd);
      const withSimd = answer();
      expect(withSimd).toMatch(/\d \d/);
      expect(logs()).toBe("");
      // V8 has no WebAssembly SIMD without SSE4.1, and no WebAssembly at all without a JIT.
      for (const flag of process.arch === "x64" ? ["--no-enable-sse4-1", "--jitless"] : ["--jitless"]) {
        expect(answer(flag)).toBe(withSimd);
        expect(logs()).toBe("WebAssembly SIMD is missing here, so the ts backend plays\n");
      }
    },
  );

  it("compiles the kernel again when a file that it imports changes, and names the line of an error", () => {
    const cwd = scratchFolder();
    const run = shellWithHalyard();
    writeFileSync(join(cwd, "kernel.ts"), 'export { answer } from "./answer";');
    writeFileSync(join(cwd, "answer.ts"), "export function answer(): i32 { return 41; }");
    writeFileSync(
      join(cwd, "suite.ts"),
      `import { loadWasm } from "halyard"; import wasm from "./kernel.ts?wasm";
      export const suite = () => [{ name: "is " + loadWasm(wasm).answer(), scene: "", variants: () => ({ wasm() {} }) }];`,
    );
    const bench = "halyard bench --suite suite.ts --time 1";
    expect(run(bench, cwd)).toContain("is 41");
    const cacheTime = 'stat -c %y "$XDG_CACHE_HOME"/halyard/*';
    const [before, after] = run(`${cacheTime}; ${bench} >/dev/null; ${cacheTime}`, cwd).split("\n");
    expect(after).toBe(before);
    edit(join(cwd, "answer.ts"), "41", "42");
    expect(run(bench, cwd)).toContain("is 42");
    appendFileSync(join(cwd, "answer.ts"), "\nconst broken: i32 = nothing;");
    expect(run(`${bench} 2>&1 || echo status $?`, cwd)).toMatch(/nothing.*answer\.ts\(2,.*status 2/s);
  });
});
