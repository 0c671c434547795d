import { spawn, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { auctionFolder, gamblerPath, shellBot } from "../support/auction.js";
import { cliPath } from "../support/cli.js";

function playAgainstGambler(
  makeBot: (project: ReturnType<typeof auctionFolder>) => string,
  ...flags: string[]
) {
  const project = auctionFolder();
  const { stdout, status } = project.run([
    "play",
    "game.ts",
    gamblerPath,
    makeBot(project),
    "--json",
    ...flags,
  ]);
  expect(status).toBe(0);
  const report = JSON.parse(stdout);
  expect(report.turns === 6 || report.players[1].rank === 2).toBe(true);
  expect(report.players[0].ejected).toBeNull();
  return { ...report.players[1], folder: project.folder };
}

function isRunning(pidFile: string) {
  const { stdout } = spawnSync("ps", ["-o", "stat=", "-p", readFileSync(pidFile, "utf8").trim()]);
  return /^\s*[^Z\s]/.test(String(stdout));
}

/** Shortens the wait where a bot is to run into the deadline. */
const limitFor = (reason: string) => (/hangs|no reply/.test(reason) ? ["--turn-time", "400"] : []);

/** Lets a timer fall due. */
const NAP = "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5)";

it.each([
  ["hangs", "read a; echo go; sleep 30", "no reply within 400 ms"],
  ["leaves a line unfinished", "echo go; printf go; sleep 30", "no reply within 400 ms"],
  ["is killed", "read a; echo go; kill -9 $$", "was ended by SIGKILL"],
  ["exits while its child holds the pipe", "sleep 30 & exit 4", "exited with status 4"],
  ["floods one line", "cat /dev/zero", "flooded its output"],
  ["sends nonsense", shellBot("echo hello"), 'sent "hello": a bid is a whole number'],
])("ejects a command that %s, and the game ends well", (_what, command, reason) => {
  expect(playAgainstGambler(() => command, ...limitFor(reason)).ejected).toContain(reason);
});

it.each([
  ["loops for ever", "for (;;);", "", "hangs"],
  ["exits", "process.exit(5)", "", "exited with status 5"],
  ["exits in a timer", `setTimeout(process.exit); ${NAP}`, "", "exited with status 0"],
  ["loops in a promise", "Promise.resolve().then(() => { for (;;); })", "", "no reply within"],
  [
    "waits for a program",
    'execSync("sleep 60")',
    'import { execSync } from "node:child_process";',
    "no reply",
  ],
  ["exits on import", "", "process.exit(6);", "exited with status 6"],
  ["throws on import", "", 'throw new Error("no config");', "failed on import: no config"],
])("ejects a module that %s, and the game ends well", (_what, body, preamble, reason) => {
  const makeBot = ({ writeBot }) => writeBot("bot", body, preamble);
  expect(playAgainstGambler(makeBot, ...limitFor(reason)).ejected).toContain(reason);
});

it("ejects a module that fills the heap, and the game ends well", () => {
  const { run, writeBot } = auctionFolder({ NODE_OPTIONS: "--max-old-space-size=100" });
  const bot = writeBot("bot", "for (;;) hoard.push(new Array(2 ** 20).fill(0.5))", "const hoard = [];");
  const { stdout, status } = run(["play", "game.ts", gamblerPath, bot, "--no-time-limits", "--json"]);
  expect([status, JSON.parse(stdout).players[1].ejected]).toEqual([
    0,
    expect.stringContaining("out of memory"),
  ]);
});

it("keeps a module that throws in the game, and reports the throw and the log", () => {
  const player = playAgainstGambler(({ writeBot }) =>
    writeBot("bot", 'console.log("hi"); throw new Error("oops")'),
  );
  expect(player.ejected).toBeNull();
  expect(player.warnings[0]).toContain("threw on 6 turn(s), first on turn 1: Error: oops");
  expect(readFileSync(join(player.folder, player.log), "utf8")).toContain("hi\n");
});

it("gives two seats of one module their own state", () => {
  const { folder, run, writeBot } = auctionFolder();
  const bot = writeBot(
    "bot",
    "turn.orders[0] = ++globalThis.calls",
    "globalThis.calls = await Promise.resolve(0);",
  );
  run(["play", "game.ts", bot, bot, "--replay", "a.json"]);
  expect(JSON.parse(readFileSync(join(folder, "a.json"), "utf8")).turns[6].orders).toEqual([["6"], ["6"]]);
});

it("keeps a bot's control characters out of the terminal", () => {
  const { run } = auctionFolder();
  const { stdout } = run(["play", "game.ts", gamblerPath, "printf '\u001b[2J' >&2; exit 1"]);
  expect(stdout).toContain("  | \\u001b[2J");
  expect(stdout).not.toContain("\u001b");
});

it.each([
  ["a command's child", () => `sleep 60 & echo $! > child.pid; ${shellBot()}`],
  ["a child that leaves its session", () => `(setsid sleep 60 & echo $! > child.pid); ${shellBot()}`],
  [
    "a module's child",
    ({ writeBot }) =>
      writeBot(
        "bot",
        "",
        `import { spawn } from "node:child_process"; import { writeFileSync } from "node:fs";
        writeFileSync("child.pid", String(spawn("sleep", ["60"], { detached: true }).pid));`,
      ),
  ],
])("ends %s with the game", async (_what, makeBot) => {
  const { folder } = playAgainstGambler(makeBot);
  await vi.waitFor(() => expect(isRunning(join(folder, "child.pid"))).toBe(false), 20_000);
});

it.each(["SIGINT", "SIGKILL"])("leaves no process behind after %s", async (signal) => {
  const { folder } = auctionFolder();
  const args = [
    cliPath,
    "play",
    "game.ts",
    gamblerPath,
    "sleep 60 & read a; echo $! > child.pid; wait",
    "--no-time-limits",
  ];
  const referee = spawn("node", args, { cwd: folder });
  await vi.waitFor(() => expect(isRunning(join(folder, "child.pid"))).toBe(true), 20_000);
  referee.kill(signal);
  await vi.waitFor(() => expect(isRunning(join(folder, "child.pid"))).toBe(false), 20_000);
});
