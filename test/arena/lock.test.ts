import { spawn } from "node:child_process";
import { once } from "node:events";
import { linkSync, mkdirSync, readdirSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { lockFile } from "../../src/arena/results/lock.js";
import { scratchFolder } from "../support/cli.js";

const isFree = (path: string) =>
  lockFile(path).then(
    (unlock) => {
      unlock();
      return true;
    },
    (error) => {
      expect(error.message).toBe(`${path}: another run is using it`);
      return false;
    },
  );

it("holds under every name of a file, before it exists and after it is replaced", async () => {
  const top = scratchFolder();
  const folder = join(top, "long".repeat(60));
  mkdirSync(folder);
  const path = join(folder, "r.jsonl");
  symlinkSync(folder, join(top, "folder"));
  symlinkSync("folder/r.jsonl", join(top, "link"));
  const names = [path, relative(".", path), join(top, "folder/r.jsonl"), join(top, "link")];
  const expectFree = async (expected: boolean) => {
    for (const name of names) expect(await isFree(name), name).toBe(expected);
  };

  const unlock = await lockFile(join(top, "link"));
  await expectFree(false);
  expect(readdirSync(folder)).toEqual([]);
  for (const text of ["made", "replaced"]) {
    writeFileSync(join(folder, "next"), text);
    renameSync(join(folder, "next"), path);
    await expectFree(false);
  }
  expect(await isFree(join(folder, "other.jsonl"))).toBe(true);
  linkSync(path, join(top, "hard"));
  await vi.waitFor(async () => expect(await isFree(join(top, "hard"))).toBe(false), 20_000);
  unlock();
  await expectFree(true);
});

it("holds against another TMPDIR while its owner is stopped, and ends with its owner", async () => {
  const path = join(scratchFolder(), "r.jsonl");
  const module = new URL("../../dist/src/arena/results/lock.js", import.meta.url).href;
  const script = `await (await import(process.argv[1])).lockFile(process.argv[2]); console.log("held"); process.stdin.resume();`;
  const owner = spawn(process.execPath, ["--input-type=module", "-e", script, module, path], {
    env: { ...process.env, TMPDIR: scratchFolder() },
  });
  onTestFinished(() => void owner.kill("SIGKILL"));
  await once(owner.stdout, "data");
  owner.kill("SIGSTOP");
  expect(await isFree(path)).toBe(false);
  owner.kill("SIGKILL");
  await once(owner, "exit");
  expect(await isFree(path)).toBe(true);
});
