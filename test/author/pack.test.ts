import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { describe, expect, it } from "vitest";
import type { ModuleSource } from "../../src/loader/bot-source.js";
import { loadBot } from "../../src/loader/load-bot.js";
import { resolveBot } from "../../src/loader/resolve-bot.js";
import { packBot } from "../../src/pack/pack-bot.js";
import { BotRunner } from "../../src/runtime/bot-runner.js";
import { auctionFolder, inputOf, messageOf, outputOf } from "../support/auction.js";
import { scratchFolder } from "../support/cli.js";

const INPUT = inputOf("100 5", "100 5", "90 5");

function project() {
  const { folder, run, writeBot } = auctionFolder();
  const read = (name: string) => readFileSync(join(folder, name), "utf8");
  const write = (name: string, text: string) => writeFileSync(join(folder, name), text);
  const pack = (bot: string, out: string, ...flags: string[]) =>
    run(["pack", "game.ts", bot, "--out", out, ...flags]);
  return { folder, run, writeBot, read, write, pack };
}

function runAlone(packed: string, name = "MyBot.js", packageType?: string) {
  const folder = scratchFolder();
  writeFileSync(join(folder, name), packed);
  if (packageType) writeFileSync(join(folder, "package.json"), JSON.stringify({ type: packageType }));
  const result = spawnSync(process.execPath, [name], { cwd: folder, input: INPUT, encoding: "utf8" });
  const logs = readdirSync(folder).filter((file) => file.endsWith(".log"));
  return { ...result, log: logs.map((file) => readFileSync(join(folder, file), "utf8")).join("") };
}

describe("pack", () => {
  it("writes a file that node runs under any package type or extension, with its prints in the log", () => {
    const { writeBot, pack, read } = project();
    const preamble = `import { EOL } from "node:os"; console.log("hello"); const step = await EOL.length;`;
    const report = JSON.parse(
      pack(writeBot("a", "turn.orders[0] = step", preamble), "out/a.js", "--json").stdout,
    );
    expect(report).toMatchObject({ ok: true, out: "out/a.js", trial: { turns: 6, problem: null } });
    const placings = [
      ["a.js"],
      ["a.js", "module"],
      ["a.js", "commonjs"],
      ["a.mjs"],
      ["a.cjs"],
      ["a", "module"],
    ];
    for (const [name, type] of placings) {
      const expected = { status: 0, stdout: outputOf(1, 1), stderr: "", log: "hello\n" };
      expect(runAlone(read("out/a.js"), name, type)).toMatchObject(expected);
    }
  });

  it("puts the same file at the root of a zip, and makes the same bytes in any folder", () => {
    const { folder, writeBot, write, pack, read } = project();
    write("step.json", "4");
    const bot = writeBot(
      "a",
      "turn.orders[0] = step",
      'import step from "./step.json"; console.log(import.meta.url);',
    );
    mkdirSync(join(folder, "deep/er"), { recursive: true });
    for (const file of [bot, "step.json"]) cpSync(join(folder, file), join(folder, "deep/er", file));
    pack(bot, "a.js");
    pack(`deep/er/${bot}`, "a.ZIP");
    const archive = unzipSync(readFileSync(join(folder, "a.ZIP")));
    expect(Object.keys(archive)).toEqual(["MyBot.js"]);
    expect(Buffer.from(archive["MyBot.js"]).toString()).toBe(read("a.js"));
    expect(read("a.js")).not.toContain(folder);
  });

  it.each([
    ["halite2", "tactician"],
    ["halite1", "improved"],
    ["ants", "forager"],
  ])("carries the licences of all that it packs for %s, and only permissive ones", async (game, bot) => {
    const packed = await packBot(game, (await resolveBot(game, bot)) as ModuleSource);
    const licensors = [...packed.matchAll(/^\/\/ This file contains code of (.*)\.$/gm)].map(
      ([, name]) => name,
    );
    expect(licensors).toEqual(["assemblyscript (Apache-2.0)", "halyard (MIT)"]);
    expect(packed).toContain("// Permission is hereby granted");
    expect(packed).toContain("TERMS AND CONDITIONS FOR USE, REPRODUCTION, AND DISTRIBUTION");
  });

  it("leaves out of a file to ship the exports and checks that it does not use", async () => {
    const path = join(scratchFolder(), "a.ts");
    const packed = async (use: string, backend?: "verify") => {
      // The bundler renames the import, since the bot has a `distance` of its own.
      const imports =
        'import * as all from "halyard"; import { defineBot, distance as gap, FleetSurvey } from "halyard/halite2";';
      writeFileSync(
        path,
        `${imports} function distance() {} export default defineBot({ name: "a", play: () => [distance, ${use}] });`,
      );
      const source = { ...((await resolveBot("halite2", path)) as ModuleSource), backend };
      const code = await packBot("halite2", source, { trimmed: true });
      const { play } = await loadBot("halite2", { ...source, code });
      const used = (play as () => unknown[])()[1];
      return { used, hasSurvey: /FleetSurvey\s*=\s*class/.test(code), hasChecks: code.includes("CHECKS:") };
    };
    const used = expect.any(Function);
    expect(await packed("gap")).toEqual({ used, hasSurvey: false, hasChecks: false });
    expect(await packed("FleetSurvey", "verify")).toEqual({ used, hasSurvey: true, hasChecks: true });
    expect(await packed('Object(all)["Ran" + "dom"]')).toMatchObject({ used });
  });

  it("keeps the backend it was packed with, alone and as a <bot>", () => {
    const { writeBot, pack, read, run } = project();
    pack(writeBot("a", "turn.orders[0] = turn.backend.length"), "a.js", "--backend", "ts");
    expect(runAlone(read("a.js")).stdout).toBe(outputOf(2, 2));
    expect(run(["bot", "game.ts", "a.js"], INPUT).stdout).toBe(outputOf(2, 2));
    pack("a.js", "again.js", "--backend", "verify");
    expect(runAlone(read("again.js")).stdout).toBe(outputOf(6, 6));
  });

  it("gives a fresh bot for each load in process, with packed parameters that a run can override", async () => {
    const { folder, writeBot, read, write } = project();
    const bot = writeBot("a", "turn.orders[0] = ++calls * turn.parameters.step", "let calls = 0;");
    write(bot, read(bot).replace("name:", "parameters: { step: { value: 1, min: 0, max: 9 } }, name:"));
    const source = (await resolveBot("auction", join(folder, bot))) as ModuleSource;
    const code = await packBot("auction", { ...source, parameters: { step: 3 } });
    const firstBid = async (parameters = {}) => {
      const runner = new BotRunner(await loadBot("auction", { ...source, code }), { parameters });
      runner.answer(messageOf(0));
      return runner.answer(messageOf(1))[0];
    };
    expect([await firstBid(), await firstBid(), await firstBid({ step: 5 })]).toEqual(["3", "3", "5"]);
    expect(runAlone(code).stdout).toBe(outputOf(3, 6));
  });

  it.each([
    ["fails on import", "", 'throw new Error("no brain");', "no brain"],
    ["sends nonsense", 'turn.orders[0] = "all";', "", "a bid is a whole number"],
    [
      "needs a file beside its source",
      'readFileSync(new URL("a.ts", import.meta.url));',
      'import { readFileSync } from "node:fs";',
      "ENOENT",
    ],
  ])("leaves the old file alone if the bot %s", (_fault, body, preamble, cause) => {
    const { folder, writeBot, pack, read, write } = project();
    write("good.js", "good");
    const bot = writeBot("a", body, preamble);
    const before = readdirSync(folder);
    expect(pack(bot, "good.js", "--force")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(cause),
    });
    expect(read("good.js")).toBe("good");
    expect(readdirSync(folder)).toEqual(before);
  });

  it("warns of a throw that the source has too", () => {
    const { writeBot, pack } = project();
    const { status, stdout } = pack(writeBot("a", 'throw new Error("oops")'), "a.js");
    expect([status, stdout]).toEqual([0, expect.stringMatching(/Warning.*oops\n.*a\.ts:3/)]);
  });

  it("never overwrites the bot or what it imports, by any name", () => {
    const { folder, writeBot, pack, read, write } = project();
    write("helper.js", "export const step = 1;");
    const bot = writeBot("a", "turn.orders[0] = step", 'import { step } from "./helper.js";');
    symlinkSync(".", join(folder, "here"));
    for (const out of [bot, "helper.js", `here/${bot}`]) {
      const before = read(out);
      expect(pack(bot, out)).toMatchObject({
        status: 2,
        stderr: expect.stringContaining(`${out}: is an input`),
      });
      expect(read(out)).toBe(before);
    }
  });

  it("refuses a name that node would not run", () => {
    const { writeBot, pack, read, write } = project();
    write("package.json", "{}");
    expect(pack(writeBot("a", ""), "package.json")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("node would not run package.json"),
    });
    expect(read("package.json")).toBe("{}");
  });

  it("names a temporary folder that it cannot write the trial to", () => {
    const missing = join(scratchFolder(), "missing");
    const { run, writeBot } = auctionFolder({ TMPDIR: missing });
    expect(run(["pack", "game.ts", writeBot("a", ""), "--out", "a.js"])).toMatchObject({
      status: 2,
      stderr: `halyard: ${missing}: no such file or directory\n`,
    });
  });

  it("refuses a command, and names a packed file that is newer or cut short", () => {
    const { writeBot, pack, read, write, run } = project();
    expect(pack("node x.js", "a.js")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("command"),
    });
    pack(writeBot("a", ""), "a.js");
    write("newer.js", read("a.js").replace('"version":1', '"version":2'));
    write("cut.js", read("a.js").slice(0, -2000));
    expect(run(["play", "game.ts", "a.js", "newer.js"]).stderr).toMatch(/newer\.js: .*version 2/);
    expect(run(["play", "game.ts", "a.js", "cut.js"]).stderr).toMatch(/cut\.js: .*damaged/);
  });
});
