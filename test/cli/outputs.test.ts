import { type ChildProcess, fork, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { mapText } from "../ants/referee-support.js";
import { growerSource } from "../arena/support.js";
import { cliPath, halyard, scratchFolder } from "../support/cli.js";

const TINY = "--size 8x8 --seed 1";
const SHORT = `${TINY} --max-turns 10`;
const ARENA = `${SHORT} --games 2 --workers 1 --results r.jsonl`;
const LEARN = "--size 120x80 --max-turns 10 --min-built 0 --min-damage 0 --games 2 --workers 1";
const BOT = "grower.ts+tuned.json";
const MINE = "my own work\n";

/**
 * Each command, the files that it writes, and some of its inputs. `*` stands for names that the command chooses.
 */
const COMMANDS: [line: string, outputs: string[], inputs: string[]][] = [
  [
    `play halite1 ${BOT} random ${SHORT} --replay out --view`,
    ["out", "out.notes.json.gz", "out.html", "seat-0.log"],
    ["grower.ts"],
  ],
  [`bot halite1 ${BOT} --log out`, ["out"], ["weights.json"]],
  ["view game.hlt", ["game.hlt.html"], ["game.hlt"]],
  [`rerun game.hlt ${BOT} --player 1 --turn 1 --save out.gz`, ["out.gz"], ["tuned.json"]],
  [
    `profile game.hlt random ${BOT} --player 1 --backend ts --cpuprofile out --html page --trace trace`,
    ["out", "page", "trace"],
    ["game.hlt", "grower.ts"],
  ],
  [`pack halite1 ${BOT} --out out.zip`, ["out.zip"], ["weights.json"]],
  [`compare halite1 random ${BOT} ${ARENA} --fresh`, ["r.jsonl", "r-losses/*"], ["grower.ts"]],
  [`tune halite1 ${BOT} ${ARENA} --confirm 0 --fresh`, ["r.json"], ["tuned.json"]],
  [`ablate halite1 grower.ts tuned.json ${ARENA} --fresh`, ["r.jsonl"], ["tuned.json"]],
  [`ladder halite1 ${BOT} random ${ARENA}`, ["r.csv", "r.html"], ["weights.json"]],
  [
    `fit halite1 champion+openings=0+sweeps=0 --against ${BOT} --size 6x6 --games 1 --keep . --out out`,
    ["out"],
    ["grower.ts"],
  ],
  ["types kernel.ts", ["wasm.d.ts"], ["kernel.ts"]],
  [
    "bench halite2 --filter journey --sizes 2 --max-turns 1 --replay-dir . --chart out",
    ["out", "parade-2-0.hlt"],
    [],
  ],
  ["bench --suite suite.ts --time 1 --chart out", ["out"], ["suite.ts"]],
  [
    "engine ants -m a.map -t 1 -l . -RSI --html out ./none ./none",
    ["0.replay", "0.stream", "out"],
    ["a.map", "none"],
  ],
  [
    "learn train halite2 data --start model.json --epochs 1 --fresh --out out --plot plot",
    ["out", "plot", "out.checkpoint"],
    ["model.json", "data/*"],
  ],
  [
    `learn ppo halite1 --against ${BOT} ${SHORT} --games 1 --updates 1 --workers 1 --out .`,
    ["checkpoint.json"],
    [],
  ],
  [
    `learn collect halite1 random random ${SHORT} --games 1 --workers 1 --fresh --out rows --save-replays games`,
    ["games/*"],
    [],
  ],
  ["learn export halite2 model.json --out out", ["out"], ["model.json"]],
  ["learn export halite2 data --out text", ["text/*"], []],
];

let template: string;
let refuser: ChildProcess;
// Runs this short never repay the optimising compiler.
const run = (cwd: string, line: string) =>
  halyard(line.split(" "), { cwd, input: "", nodeFlags: ["--no-opt"] });

beforeAll(async () => {
  refuser = fork(new URL("refuser.mjs", import.meta.url), {
    execArgv: [],
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  await once(refuser, "message");
  template = fs.mkdtempSync(join(tmpdir(), "halyard-test-"));
  const files = {
    "grower.ts": growerSource("", 'import weights from "./weights.json"; console.log(weights);'),
    "weights.json": "[1]",
    "kernel.ts": "export function one(): i32 { return 1; }",
    "tuned.json": '{ "format": "halyard-parameters", "version": 1, "parameters": { "patience": 40 } }',
    "suite.ts": `export const suite = () =>
      [2, 4].map((size) => ({ name: "one", scene: "any", size, variants: () => ({ ts: () => 1 }) }));`,
    "a.map": mapText(["%.....%.....", "0.....1.....", "............", "............"]),
    none: "#!/bin/sh\n",
  };
  for (const [name, text] of Object.entries(files))
    fs.writeFileSync(join(template, name), text, { mode: 0o755 });
  for (const line of [
    `play halite1 random random ${SHORT} --replay game.hlt`,
    `learn collect halite2 ${LEARN} --out data`,
    "learn train halite2 data --epochs 1 --hidden 2 --out model.json",
  ]) {
    expect(run(template, line).status).toBe(0);
  }
});
afterAll(() => {
  refuser.kill("SIGKILL");
  fs.rmSync(template, { recursive: true });
});

function project() {
  const cwd = scratchFolder();
  fs.cpSync(template, cwd, { recursive: true });
  const pathOf = (name: string) => {
    if (!name.endsWith("*")) return join(cwd, name);
    const folder = join(cwd, dirname(name));
    return join(folder, fs.readdirSync(folder).sort().at(-1));
  };
  const contents = () =>
    fs
      .readdirSync(cwd, { recursive: true, encoding: "utf8" })
      .filter((name) => fs.statSync(join(cwd, name)).isFile())
      .map((name) => [name, fs.readFileSync(join(cwd, name), "latin1")]);
  return { cwd, pathOf, contents };
}

it.each(COMMANDS)("%s obeys the rule", async (line, outputs, inputs) => {
  const { cwd, pathOf, contents } = project();
  const expectRefusal = async (flags: string, cause: RegExp) => {
    const before = contents();
    refuser.send({ cwd, args: (line + flags).split(" ") });
    const [{ status, stderr }] = await once(refuser, "message");
    expect([status, stderr]).toEqual([2, expect.stringMatching(cause)]);
    expect(contents()).toEqual(before);
  };
  const expectSuccess = (flags: string) => {
    const { status, stderr } = run(cwd, line + flags);
    expect(status, stderr).toBe(0);
  };
  if (outputs.some((name) => name.endsWith("*"))) expectSuccess("");
  const paths = outputs.map(pathOf);
  const own = (path: string) => {
    fs.rmSync(path, { force: true });
    // Any text may be a log, so this one leads to a file that is not named as one.
    if (path.endsWith(".log")) fs.symlinkSync("notes.txt", path);
    fs.writeFileSync(path, MINE);
  };
  for (const path of paths) {
    own(path);
    await expectRefusal("", /exists and is not .*--force/);
    fs.rmSync(path);
  }
  paths.forEach(own);
  expectSuccess(" --force");
  expect(paths.filter((path) => fs.existsSync(path) && fs.readFileSync(path, "utf8") === MINE)).toEqual([]);
  // Now it meets its own outputs.
  expectSuccess("");

  for (const [index, input] of inputs.entries()) {
    fs.rmSync(paths[0]);
    (index % 2 === 0 ? fs.symlinkSync : fs.linkSync)(pathOf(input), paths[0]);
    await expectRefusal(" --force", /is an input/);
  }
});

it("numbers the games that fit keeps past a user's file, even with --force", () => {
  const { cwd, pathOf } = project();
  fs.writeFileSync(pathOf("game-00001.hlt"), MINE);
  const fit = "fit halite1 champion+openings=0+sweeps=0 --against random --size 6x6 --games 1";
  expect(run(cwd, `${fit} --keep . --out out --force`).status).toBe(0);
  expect(fs.readFileSync(pathOf("game-00001.hlt"), "utf8")).toBe(MINE);
  expect(run(cwd, "verify game-00002.hlt").status).toBe(0);
});

it("does not take a ladder for a comparison's results", () => {
  const { cwd, contents } = project();
  run(cwd, `ladder halite1 random improved ${ARENA}`);
  const before = contents();
  expect(run(cwd, `compare halite1 random improved ${ARENA} --fresh`).status).toBe(2);
  expect(contents()).toEqual(before);
});

it("leaves a command no way to write past the rule", () => {
  const writers =
    /\bwriteWhole\b|\b(writeFile|appendFile|copyFile|createWriteStream|rename|open)(Sync)?\b.*"node:fs/;
  const files = ["cli", "arena/play", "viewer", "profile", "rerun"].flatMap((folder) =>
    fs
      .readdirSync(join("src", folder), { recursive: true, encoding: "utf8" })
      .map((name) => join("src", folder, name)),
  );
  expect(files.filter((file) => file.endsWith(".ts") && writers.test(fs.readFileSync(file, "utf8")))).toEqual(
    [],
  );
});

describe.runIf(process.platform === "linux")("standard streams", () => {
  const inShell = (cwd: string, script: string) =>
    spawnSync("sh", ["-c", script, process.execPath, cliPath], { cwd, encoding: "utf8" });

  it.each([
    ['"$0" "$1" verify game.hlt --json > /dev/full', "no space left on device"],
    ['"$0" "$1" engine halite2 --print-constants > /dev/full', "no space left on device"],
    ['ulimit -f 1; trap "" XFSZ; "$0" "$1" --help > report', "file too large"],
  ])("%s says that the report is lost", (script, cause) => {
    const { status, stderr } = inShell(project().cwd, script);
    expect([status, stderr]).toEqual([2, `halyard: standard output: ${cause}\n`]);
  });

  it("keeps the old file whole when the disk takes only a part of the new one", () => {
    const { cwd, contents } = project();
    const before = contents();
    const play = `"$0" "$1" play halite1 random improved ${TINY} --replay game.hlt`;
    const { status, stderr } = inShell(cwd, `ulimit -f 4; trap "" XFSZ; ${play}`);
    expect([status, stderr]).toEqual([2, "halyard: game.hlt: file too large\n"]);
    expect(contents()).toEqual(before);
  });

  it("writes to /dev/stdout where it stands, be it a socket or a file", () => {
    const { cwd } = project();
    const { stdout } = run(cwd, "view game.hlt --out /dev/stdout");
    expect(stdout).toMatch(/^<!doctype html>.*<\/html>\n\/dev\/stdout\n$/s);
    inShell(cwd, 'echo first > all; "$0" "$1" view game.hlt --out /dev/stdout >> all');
    expect(fs.readFileSync(join(cwd, "all"), "utf8")).toBe(`first\n${stdout}`);
  });

  it.each(["stdout", "stderr"] as const)("ends a run well whose %s has no reader", async (closed) => {
    const { cwd } = project();
    const line = `compare halite1 grower.ts random ${ARENA} --games 3`;
    const child = spawn(process.execPath, [cliPath, ...line.split(" ")], { cwd });
    child[closed].destroy();
    expect(await once(child, "exit")).toEqual([0, null]);
    expect(fs.readFileSync(join(cwd, "r.jsonl"), "utf8").match(/"kind":"game"/g)).toHaveLength(4);
  });
});
