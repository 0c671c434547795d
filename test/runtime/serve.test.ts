import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { expect, it } from "vitest";
import { auctionFolder, inputOf, outputOf } from "../support/auction.js";
import { cliPath } from "../support/cli.js";

const INPUT = inputOf("100 5", "100 5", "90 6");

function serveBot(body: string, preamble = "", input = INPUT) {
  const { folder, run, writeBot } = auctionFolder();
  const result = run(["bot", "game.ts", writeBot("bot", body, preamble)], input);
  const logs = readdirSync(folder).filter((file) => file.endsWith(".log"));
  return { ...result, log: logs.map((file) => readFileSync(join(folder, file), "utf8")).join(""), logs };
}

it("answers each message, ends with its input, and leaves no log when nothing was said", () => {
  expect(serveBot("turn.orders[0] = turn.view.prize", "setInterval(() => {}, 1000);")).toMatchObject({
    status: 0,
    stdout: outputOf(5, 6),
    stderr: "",
    logs: [],
  });
});

it("sends the console and warnings to the log, at import and mid-turn", () => {
  const say = (when: string) =>
    `console.log("out ${when}"); console.error("error ${when}"); process.emitWarning("warning ${when}");`;
  const { stdout, stderr, log } = serveBot(
    `${say("in play")} turn.log("own", 1); turn.orders[0] = 1`,
    say("at import"),
  );
  expect({ stdout, stderr }).toEqual({ stdout: outputOf(1, 1), stderr: "" });
  for (const kind of ["out", "error", "warning"]) {
    for (const when of ["at import", "in play"]) expect(log).toContain(`${kind} ${when}`);
  }
  expect(log).toContain("turn 2: own 1");
});

it("logs a throw with the author's line, and sends the orders so far", () => {
  const { stdout, log } = serveBot('turn.orders[0] = 4; throw new Error("oops")');
  expect(stdout).toBe(outputOf(4, 4));
  expect(log).toMatch(/turn 1: Error: oops\n.*bot\.ts:3:/);
});

it("survives a rejected promise and a throw from a timer", () => {
  const stray = 'Promise.reject(new Error("late")); process.nextTick(() => { throw new Error("later"); });';
  const { status, stdout, stderr, log } = serveBot(`${stray} turn.orders[0] = 2`);
  expect({ status, stdout, stderr }).toEqual({ status: 0, stdout: outputOf(2, 2), stderr: "" });
  expect(log).toMatch(/Error: later[\s\S]*Error: late\n/);
});

it("stops an endless loop at the deadline, sends the orders so far and plays on", () => {
  const { stdout, log } = serveBot("turn.orders[0] = 3; while (turn.view.prize === 5); turn.orders[0] = 8");
  expect(stdout).toBe(outputOf(3, 8));
  expect(log).toContain("turn 1: stopped at the deadline");
});

it("keeps the warm-up's made-up turns from a bot that did not ask for them", () => {
  expect(serveBot("turn.orders[0] = ++calls", "let calls = 0;").stdout).toBe(outputOf(1, 2));
});

it("reads input that arrives a character at a time, with CRLF", async () => {
  const { folder, writeBot } = auctionFolder();
  const bot = spawn(
    "node",
    [cliPath, "bot", "game.ts", writeBot("bot", "turn.orders[0] = turn.view.prize")],
    {
      cwd: folder,
    },
  );
  bot.stdin.write("turn 0 0 2 1\r\n100 5\r\ngo\r\n");
  await once(bot.stdout, "data");
  const replies = bot.stdout.toArray();
  for (const character of "turn 1 0 2 1\r\n100 51\r\ngo\r\nturn 2 0 2 1\r\n90 62\r\ngo\r\n")
    await delay(2, bot.stdin.write(character));
  bot.stdin.end();
  expect((await replies).join("")).toBe("51\ngo\n62\ngo\n");
});

it("refuses another game's input with the cause", () => {
  const { status, stderr } = serveBot("", "", "what?\n");
  expect(status).toBe(2);
  expect(stderr).toMatch(/cannot read the auction engine's input: expected .* not "what\?"/);
});

it.each([
  ["answers a last line that has no line feed", "turn 1 0 2 1\n90 6\ngo", outputOf(6)],
  ["ends quietly when its input stops in the middle of a line", "tu", outputOf()],
])("%s", (_what, last, stdout) => {
  expect(serveBot("turn.orders[0] = turn.view.prize", "", inputOf("100 5") + last)).toMatchObject({
    status: 0,
    stdout,
    stderr: "",
  });
});
