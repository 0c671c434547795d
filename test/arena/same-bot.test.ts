import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { basename, dirname } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { resolveContender } from "../../src/arena/contender.js";
import { Inputs } from "../../src/arena/identity/inputs.js";
import { portableFingerprint } from "../../src/arena/identity/portable.js";
import { changeIn } from "../../src/arena/same-bot.js";
import { cliPath } from "../support/cli.js";
import { growerSource, project, TINY } from "./support.js";

const STILL = "read a; read b; read c; read d; echo still; while read frame; do echo; done\n";
const has = (program: string) => spawnSync(program, ["--version"]).status === 0;

function projectWith(files: Record<string, string>) {
  const made = project();
  const put = (name: string, text: string) => {
    mkdirSync(dirname(made.path(name)), { recursive: true });
    made.write(name, text);
  };
  for (const [name, text] of Object.entries(files)) put(name, text);
  return { ...made, put };
}

function enter(folder: string) {
  const home = process.cwd();
  process.chdir(folder);
  onTestFinished(() => process.chdir(home));
}

/** Records a command as its first game would, and returns a way to ask what has changed since. */
async function recorded(folder: string, command: string) {
  enter(folder);
  const bot = await resolveContender("halite1", command);
  const look = new Inputs(new Set()).look(bot.source, true);
  const files = [...look.files].map(([key, { version }]) => [key, version] as const);
  const record = { kind: "inputs", bot: 0, surveyed: true, files, variables: [...look.variables] } as const;
  return () => changeIn({ inputs: [record] }, 0, bot);
}

it("takes `halyard bot` for one program, and follows only the module that it serves", async () => {
  const { folder } = projectWith({ "mine.ts": 'import "./plan.js";', "plan.ts": "" });
  enter(folder);
  const bot = await resolveContender("halite1", `node '${cliPath}' bot halite1 mine.ts`);
  const names = [...new Inputs(new Set()).look(bot.source, true).files.keys()].map((key) => basename(key));
  expect(names.filter((name) => /\.[jt]s$/.test(name)).sort()).toEqual(["main.js", "mine.ts", "plan.ts"]);
});

it("does not follow a compiled bot's loader into the system's files", async () => {
  const { folder, path } = projectWith({});
  enter(folder);
  copyFileSync("/bin/sync", path("bot"));
  const { source } = await resolveContender("halite1", "./bot");
  const names = [...new Inputs(new Set()).look(source, true).files.keys()].map((key) => basename(key));
  expect(names.filter((name) => !name.includes(".so"))).toEqual(["bot"]);
});

it.each([
  ['while read l; do [ "$l" = go ] && echo go; done', false],
  ["sh -c 'read l; case $l in go) echo make;; esac'", false],
  [`python3 -c 'print("go")'`, false],
  ["timeout 9 go run main.go", true],
  ["sh -c 'make -s && ./bot'", true],
])("knows whether `%s` runs a build tool", async (command, isBuilt) => {
  const { folder, put } = projectWith({ "src/plan.go": "1" });
  const change = await recorded(folder, command);
  put("src/plan.go", "2");
  expect(change()).toBe(isBuilt ? "src/plan.go has changed" : null);
});

it.each<[string, string, Record<string, string>]>([
  ["python3 MyBot.py", "hlt/deep/ship.py", { "MyBot.py": "import hlt", "hlt/__init__.py": "" }],
  ["python3 v2/MyBot.py", "v2/b.py", { "v2/MyBot.py": "from a import x", "v2/a.py": "import b" }],
  ["cd v2 && python3 -m mine", "v2/mine/__main__.py", {}],
  ["PYTHONPATH=lib python3 MyBot.py", "lib/plan.py", { "MyBot.py": "import plan" }],
  ["python3 MyBot.py", "weights-3.npy", { "MyBot.py": 'load(f"weights-{n}.npy")' }],
  ["python3 MyBot.py", "net-a.npy", { "MyBot.py": 'load("net-%s.npy" % n); log("absent.txt")' }],
  ["python3 MyBot.py --config=a.toml", "a.toml", { "MyBot.py": "" }],
  ["python3 MyBot.py", "net.bin", { "MyBot.py": 'open("a.json")', "a.json": '{"model": "net.bin"}' }],
  ["sh run.sh", "src/util.js", { "run.sh": "exec node src/a.js", "src/a.js": 'require("./util")' }],
  ["ruby bot.rb", "lib/map.rb", { "bot.rb": 'require_relative "lib/map"' }],
  ["java -cp out:lib/* MyBot", "lib/kit.jar", { "out/MyBot.class": "\0" }],
  ["java -cp out MyBot", "out/hlt/Ship.class", { "out/MyBot.class": "\0hlt/Ship\0" }],
])("knows that `%s` loads %s, and not its neighbours", async (command, loaded, files) => {
  const { folder, put, path } = projectWith({ ...files, [loaded]: "1" });
  const change = await recorded(folder, command);
  for (const name of ["OtherBot.py", "notes.txt", "0_bot.log", "elsewhere/x.py", loaded]) put(name, "1");
  expect(change()).toBeNull();
  put(loaded, "2");
  expect(change()).toBe(`${loaded} has changed`);
  rmSync(path(loaded));
  expect(change()).toBe(`${loaded} is gone`);
});

it("counts all the code near a bot that imports by a computed name", async () => {
  const { folder, put } = projectWith({ "MyBot.py": "import_module(sys.argv[1])" });
  const change = await recorded(folder, "python3 MyBot.py");
  put("rush.py", "1");
  expect(change()).toBe("rush.py is new");
});

it("counts a variable that a bot reads, and no other", async () => {
  const { folder } = projectWith({ "bot.sh": "echo $BOLDNESS" });
  onTestFinished(() => void vi.unstubAllEnvs());
  const change = await recorded(folder, "sh bot.sh");
  vi.stubEnv("UNRELATED", "1");
  expect(change()).toBeNull();
  vi.stubEnv("BOLDNESS", "1");
  expect(change()).toBe("the variable BOLDNESS has changed");
});

it("tells a worker's copy of a bot from another version, whatever was played in it", () => {
  const files = { "MyBot.py": 'import hlt; open("a.json"); trace("t.txt")', "hlt/a.py": "1", "a.json": "1" };
  const fingerprintWith = (changes: Record<string, string>) => {
    enter(projectWith({ ...files, ...changes }).folder);
    return portableFingerprint("python3 MyBot.py");
  };
  const original = fingerprintWith({});
  expect(fingerprintWith({ "t.txt": "a game" })).toBe(original);
  expect(fingerprintWith({ "hlt/a.py": "2" })).not.toBe(original);
  expect(fingerprintWith({ "a.json": "2" })).not.toBe(original);
});

it("never takes a bot in a container for the same", async () => {
  expect((await recorded(project().folder, "docker run -i mine"))()).toContain("cannot be seen");
});

it.skipIf(!has("javac"))("follows compiled Java classes", async () => {
  const { folder, put } = projectWith({ "MyBot.java": "class MyBot { int n = Plan.of(); }" });
  const compile = (value: number) => {
    put("Plan.java", `class Plan { static int of() { return ${value}; } }`);
    execFileSync("javac", ["-J-XX:TieredStopAtLevel=1", "MyBot.java", "Plan.java"], { cwd: folder });
  };
  compile(1);
  const change = await recorded(folder, "java MyBot");
  compile(2);
  expect(change()).toBe("Plan.class has changed");
});

const duel = (bot: string, games: number) => [
  ...["compare", "halite1", bot, "random", ...TINY],
  ...["--losses", "0", "--games", String(games)],
];

it("resumes a command that writes beside itself, until a file that it loads changes", async () => {
  const { json, start, put, path, waitForLines } = projectWith({
    "bot.sh": 'trace=trace.txt; echo $$ | tee -a $trace "dump-$$.txt" >0.log; . ./lib/play.sh',
    "lib/play.sh": STILL,
    "trace.txt": "from an earlier game",
  });
  const { results } = json(...duel("sh bot.sh", 2));
  const stopped = start(...duel("sh bot.sh", 1000));
  await waitForLines(results, 12);
  stopped.child.kill("SIGINT");
  expect((await stopped.ended).status).toBe(130);
  expect(readdirSync(path(".")).filter((name) => name.startsWith("dump-")).length).toBeGreaterThan(4);
  expect(json(...duel("sh bot.sh", 4))).toMatchObject({ results, run: { played: 0 } });

  put("lib/play.sh", `${STILL}\n`);
  expect(json(...duel("sh bot.sh", 4)).run).toMatchObject({ resumed: 0, played: 4 });
  put("lib/play.sh", STILL);
  expect(json(...duel("sh bot.sh", 4))).toMatchObject({ results, run: { played: 0 } });
});

it("stops a run when a command's settings are edited under it", async () => {
  const { start, put, waitForLines } = projectWith({ "bot.sh": `read n <a.conf; ${STILL}`, "a.conf": "1" });
  const running = start(...duel("sh bot.sh", 10_000), "--results", "r.jsonl");
  await waitForLines("r.jsonl", 4);
  put("a.conf", "2");
  expect(await running.ended).toMatchObject({ status: 2, stderr: expect.stringContaining("(a.conf)") });
});

const READER = growerSource(
  "",
  `import { appendFileSync, readFileSync } from "node:fs";
   appendFileSync("seen.txt", readFileSync("config.json"));`,
);

it.each([
  ["compare", duel("reader.ts", 2)],
  ["tune", ["tune", "halite1", "reader.ts", ...TINY, "--games", "4", "--confirm", "2"]],
])("%s plays a module again once a file that it reads has changed", (_name, command) => {
  const { json, put } = projectWith({ "reader.ts": READER, "config.json": "1" });
  const { played } = json(...command).run;
  expect(json(...command).run).toMatchObject({ resumed: played, played: 0 });
  put("config.json", "2");
  expect(json(...command).run).toMatchObject({ resumed: 0, played });
});

it("plays a module again once a file appears deep in a folder that it lists", () => {
  const lister = growerSource("", 'import fs from "node:fs"; fs.readdirSync("books", { recursive: true });');
  const { json, put } = projectWith({ "lister.ts": lister, "books/early/a.txt": "1" });
  const played = () => json(...duel("lister.ts", 2)).run.played;
  expect([played(), played()]).toEqual([2, 0]);
  put("books/early/b.txt", "2");
  expect(played()).toBe(2);
});

it("enters a bot into a ladder anew once a file that it loads has changed", () => {
  const { json, put } = projectWith({
    "reader.ts": READER,
    "config.json": "1",
    "bot.sh": ". ./play.sh",
    "play.sh": STILL,
  });
  const names = () =>
    json("ladder", "halite1", "reader.ts", "sh bot.sh", ...TINY, "--games", "2")
      .bots.map((bot) => bot.name)
      .sort();
  names();
  expect(names()).toEqual(["reader.ts", "sh bot.sh"]);
  put("config.json", "2");
  put("play.sh", `${STILL}\n`);
  expect(names()).toEqual(["reader.ts", "reader.ts (2)", "sh bot.sh", "sh bot.sh (2)"]);
});

it("collects again once a file that an opponent loads has changed", () => {
  const { json, put } = projectWith({ "bot.sh": ". ./play.sh", "play.sh": "exit 1" });
  const options = [
    "--games",
    "2",
    "--size",
    "120x80",
    "--max-turns",
    "10",
    "--workers",
    "1",
    "--out",
    "data",
  ];
  const resumed = () => json("learn", "collect", "halite2", "settler", "sh bot.sh", ...options).resumed;
  expect([resumed(), resumed()]).toEqual([0, 2]);
  put("play.sh", "exit 2");
  expect(resumed()).toBe(0);
});

it("loses no game of a ladder with CR line ends, and lets no other command replace it", () => {
  const { json, run, read, write } = project();
  const ladder = ["ladder", "halite1", "random", "improved", ...TINY, "--games", "2", "--results", "l.jsonl"];
  json(...ladder);
  const saved = `\ufeff\r${read("l.jsonl").replaceAll("\n", "\r\r")}`;
  write("l.jsonl", saved);
  expect(run(...duel("random", 2), "--results", "l.jsonl", "--fresh")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("is not a results file of compare"),
  });
  expect(read("l.jsonl")).toBe(saved);
  expect(json(...ladder).bots).toMatchObject([{ games: 4 }, { games: 4 }]);
  expect(json(...ladder).bots).toMatchObject([{ games: 6 }, { games: 6 }]);
});
