import { execFileSync } from "node:child_process";
import { mkdirSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { bundleRevision } from "../../src/loader/git-revision.js";
import { scratchFolder } from "../support/cli.js";

type Files = Record<string, string | object>;

/** In `files`, "-> target" is a symbolic link, and ROOT is the repository's folder. */
function repository(files: Files) {
  const root = join(realpathSync(scratchFolder()), "my repo");
  const write = (more: Files) => {
    for (const [name, content] of Object.entries(more)) {
      const path = join(root, name);
      const text = (typeof content === "string" ? content : JSON.stringify(content)).replace("ROOT", root);
      mkdirSync(dirname(path), { recursive: true });
      rmSync(path, { force: true });
      if (text.startsWith("-> ")) symlinkSync(text.slice(3), path);
      else writeFileSync(path, text);
    }
  };
  const settings = ["user.name=test", "user.email=test@example.com", "protocol.file.allow=always"];
  const git = (...args: string[]) =>
    execFileSync("git", [...settings.flatMap((one) => ["-c", one]), ...args], { cwd: root, stdio: "pipe" });
  const commit = () => [git("add", "-A"), git("commit", "-qm", "Step")];
  write({ ".gitignore": "node_modules\ndist\n", ...files });
  git("init", "-q");
  commit();
  const words = async (revision = "HEAD", entry = "app/bot.ts") =>
    (await bundleRevision(join(root, entry), revision)).match(/(?<=")(THEN|TODAY|INSTALLED)(?=")/g);
  return { root, write, git, commit, words };
}

const says = (word: string) => `export default "${word}";`;
const importing = (specifier: string) => `export { default } from "${specifier}";`;
const library = { "lib/package.json": { name: "@me/lib", main: "main.ts" }, "lib/main.ts": says("THEN") };
const user = { "app/bot.ts": importing("@me/lib") };
const installedCopy = { "app/node_modules/@me/lib/index.js": says("TODAY") };
const needing = (range: string) => ({ "app/package.json": { dependencies: { "@me/lib": range } } });

it.each<[string, Files]>([
  ["an npm workspace", { "package.json": { workspaces: ["*"] }, "node_modules/@me/lib": "-> ../../lib" }],
  ["a workspace that is not installed", { "package.json": { workspaces: { packages: ["./l*/"] } } }],
  ["a pnpm workspace", { ...needing("workspace:*"), "app/node_modules/@me/lib": "-> ../../../lib" }],
  ["an injected pnpm workspace", { ...needing("workspace:^"), ...installedCopy }],
  ["a file: dependency that was copied", { ...needing("file:../lib"), ...installedCopy }],
  ["npm link", { "node_modules/@me/lib": "-> ../../../global", "../global": "-> ROOT/lib" }],
  ["a link above the repository", { "../node_modules/@me/lib": "-> ROOT/lib" }],
  ["tsconfig paths", { "tsconfig.json": { compilerOptions: { paths: { "@me/*": ["./*/main.ts"] } } } }],
  ["a relative link", { "app/bot.ts": importing("./shared/main.js"), "app/shared": "-> ../lib" }],
  ["an absolute link", { "app/bot.ts": importing("./shared/main.js"), "app/shared": "-> ROOT/lib" }],
  ["a link that is the bot", { "app/bot.ts": "-> ROOT/lib/main.ts" }],
])("takes the revision's copy through %s", async (_, files) => {
  const { write, words } = repository({ ...library, ...user, ...files });
  write({ "lib/main.ts": says("TODAY") });
  expect(await words()).toEqual(["THEN"]);
});

it("finds a package that has moved since, and gives it the packages installed for it", async () => {
  const { write, git, words } = repository({
    ...library,
    ...user,
    "lib/main.ts": 'import other from "other"; export default ["THEN", other];',
    "lib/node_modules/other/index.js": says("INSTALLED"),
  });
  git("rm", "-q", "lib/main.ts", "lib/package.json");
  write({ "moved/index.js": says("TODAY"), "node_modules/@me/lib": "-> ../../moved" });
  expect(await words()).toEqual(["INSTALLED", "THEN"]);
});

it.each<[Files, Files, RegExp]>([
  [
    { "lib/package.json": { name: "@me/lib", main: "dist/main.js" }, "node_modules/@me/lib": "-> ../../lib" },
    { "lib/dist/main.js": says("TODAY") },
    /bot.ts@HEAD: .*lacks this entry of the package in .*my repo.lib; a build output/,
  ],
  [{ "app/bot.ts": importing("./dist/a.js") }, { "app/dist/a.js": says("TODAY") }, /lacks the file/],
  [{ "app/bot.ts": importing("ROOT/lib/main.ts") }, {}, /reaches today's .*main.ts/],
  [
    { "app/bot.ts": importing("./a.js"), "app/a.ts": "-> ROOT/../a.ts" },
    { "../a.ts": says("TODAY") },
    /outside/,
  ],
  [
    { ...needing("file:lib.tgz"), ...installedCopy, "app/lib.tgz": "then" },
    { "app/lib.tgz": "today" },
    /lib.tgz has changed since/,
  ],
  [
    {
      "app/bot.ts": 'import fs from "node:fs"; fs.readFileSync(new URL("w.json", import.meta.url));',
      "app/w.json": "1",
    },
    { "app/w.json": "2" },
    /would read today's .*w.json/,
  ],
])("refuses what the revision cannot supply (%#)", async (files, today, message) => {
  const { write, words } = repository({ ...library, ...user, ...files });
  write(today);
  await expect(words()).rejects.toThrow(message);
});

it("takes nested submodules at their recorded commits, even once they are removed", async () => {
  const inner = repository({ "word.ts": says("THEN") });
  const outer = repository({ "main.ts": importing("./inner/word.js") });
  outer.git("submodule", "add", inner.root, "inner");
  outer.commit();
  const { root, write, git, commit, words } = repository({ "app/bot.ts": importing("../sub/main.js") });
  git("submodule", "add", "--name", "a.name", outer.root, "sub");
  git("submodule", "update", "--init", "--recursive");
  commit();
  git("tag", "v1");
  write({ "sub/inner/word.ts": says("TODAY") });
  git("-C", "sub/inner", "commit", "-qam", "Later");
  expect([await words(), await words("v1", "sub/main.ts")]).toEqual([["THEN"], ["THEN"]]);

  git("rm", "-qf", "sub");
  expect(await words()).toEqual(["THEN"]);
  rmSync(join(root, ".git/modules"), { recursive: true });
  await expect(words()).rejects.toThrow(/sub is a submodule whose commit \w+ is not here/);
});
