import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { loadBot } from "../../src/loader/load-bot.js";
import { resolveBot } from "../../src/loader/resolve-bot.js";
import { growerSource, project } from "./support.js";

describe("settings", () => {
  it("are read in order, from the argument and from files", async () => {
    const { write, path } = project();
    write("a+b.ts", growerSource());
    write("plain.JSON", '\ufeff{\r\n"patience": 2, "unused": 3\r\n}');
    const source = await resolveBot(
      "halite1",
      `${path("a+b.ts")}+${path("plain.JSON")}+patience=1e+1+backend=TS`,
    );
    expect(source).toMatchObject({ name: "a+b", backend: "ts", parameters: { patience: 10, unused: 3 } });
  });

  it("leave a command line with a plus sign alone", async () => {
    expect(await resolveBot("halite1", "g++ bot.cpp && ./a.out")).toMatchObject({ kind: "command" });
  });

  it.each([
    ["random+", "is neither name=value nor a .json file"],
    ["random+size=1,5", 'size must be a number such as 2.5, not "1,5"'],
    ["random+size=1e999", "size must be a number such as 2.5"],
    ["random+size=NaN", "size must be a number such as 2.5"],
    ["random+backend=gpu", "the backend is one of wasm, ts, verify"],
    ["random+missing.json", "missing.json: no such file"],
  ])("refuse %s", (argument, message) => expect(resolveBot("halite1", argument)).rejects.toThrow(message));

  it.each([
    ['{"format":"halyard-parameters","version":2}', "of version 2, which is newer"],
    ['{"patience":-1e999}', "patience must be a finite number"],
    ['{"patience":"3"}', 'patience must be a number, not "3"'],
    ["[]", "expected an object"],
  ])("refuse a file of %s", (text, message) => {
    const { write, path } = project();
    write("values.json", text);
    return expect(resolveBot("halite1", `random+${path("values.json")}`)).rejects.toThrow(message);
  });
});

it("takes a module and its imports from a git revision, and packages from today", async () => {
  const { folder, write, path, json } = project();
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", ...args], {
      cwd: folder,
    });
  for (const name of ["old", "node_modules/suffix"]) mkdirSync(path(name), { recursive: true });
  write("node_modules/suffix/index.js", 'export default "!";');
  write("name.ts", 'export const name = "first";');
  const imports = 'import { name } from "../name.js"; import suffix from "suffix";';
  write("old/bot.ts", growerSource("", imports).replace('"grower"', "name + suffix"));
  git("init", "-q");
  git("add", "old", "name.ts");
  git("commit", "-qm", "First");
  write("name.ts", 'export const name = "second";');
  git("commit", "-qam", "Second");
  rmSync(path("old"), { recursive: true });
  const status = String(git("status", "--short"));

  const nameAt = async (revision: string) =>
    (await loadBot("halite1", await resolveBot("halite1", `${path("old/bot.ts")}@${revision}`))).name;
  expect([await nameAt("HEAD~1"), await nameAt("HEAD+patience=3")]).toEqual(["first!", "second!"]);
  expect(String(git("status", "--short"))).toBe(status);
  await expect(nameAt("nowhere")).rejects.toThrow("bot.ts@nowhere: git: Not a valid object name nowhere");
  await expect(resolveBot("halite1", `${path("grower.ts")}@HEAD`)).rejects.toThrow(
    "that revision has no such file",
  );

  const command = ["compare", "halite1", "old/bot.ts@HEAD^", "random", "--size", "10x10", "--games", "2"];
  expect([json(...command).run.played, json(...command).run.played]).toEqual([2, 0]);
});
