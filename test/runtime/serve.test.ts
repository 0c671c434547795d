import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { expect, it } from "vitest";
import { auctionFolder } from "../toy-game/command-line.js";

const INPUT = "setup 100 5\nturn 100 5\nturn 90 6\n";

function serveBot(body: string, preamble = "", input = INPUT) {
  const { folder, run, writeBot } = auctionFolder();
  const result = run(["bot", "auction", writeBot("bot", body, preamble)], input);
  const logs = readdirSync(folder).filter((file) => file.endsWith(".log"));
  return { ...result, log: logs.map((file) => readFileSync(join(folder, file), "utf8")).join(""), logs };
}

it("answers each message, ends with its input, and leaves no log when nothing was said", () => {
  expect(serveBot("turn.bid = turn.prize", "setInterval(() => {}, 1000);")).toMatchObject({
    status: 0,
    stdout: "0\n5\n6\n",
    stderr: "",
    logs: [],
  });
});

it("sends the console and warnings to the log, at import and mid-turn", () => {
  const say = (when: string) =>
    `console.log("out ${when}"); console.error("error ${when}"); process.emitWarning("warning ${when}");`;
  const { stdout, stderr, log } = serveBot(
    `${say("in play")} turn.log("own", 1); turn.bid = 1`,
    say("at import"),
  );
  expect({ stdout, stderr }).toEqual({ stdout: "0\n1\n1\n", stderr: "" });
  for (const kind of ["out", "error", "warning"]) {
    for (const when of ["at import", "in play"]) expect(log).toContain(`${kind} ${when}`);
  }
  expect(log).toContain("turn 2: own 1");
});

it("logs a throw with the author's line, and sends the orders so far", () => {
  const { stdout, log } = serveBot('turn.bid = 4; throw new Error("oops")');
  expect(stdout).toBe("0\n4\n4\n");
  expect(log).toMatch(/turn 1: Error: oops\n.*bot\.ts:3:/);
});

it("survives a rejected promise and a throw from a timer", () => {
  const stray = 'Promise.reject(new Error("late")); process.nextTick(() => { throw new Error("later"); });';
  const { status, stdout, stderr, log } = serveBot(`${stray} turn.bid = 2`);
  expect({ status, stdout, stderr }).toEqual({ status: 0, stdout: "0\n2\n2\n", stderr: "" });
  expect(log).toMatch(/Error: later[\s\S]*Error: late\n/);
});

it("stops an endless loop at the deadline, sends the orders so far and plays on", () => {
  const { stdout, log } = serveBot("turn.bid = 3; while (turn.prize === 5); turn.bid = 8");
  expect(stdout).toBe("0\n3\n8\n");
  expect(log).toContain("turn 1: stopped at the deadline");
});

it("keeps the warm-up's made-up turns from a bot that did not ask for them", () => {
  expect(serveBot("turn.bid = ++calls", "let calls = 0;").stdout).toBe("0\n1\n2\n");
});

it("reads input that arrives a character at a time, with CRLF", async () => {
  const { folder, main, writeBot } = auctionFolder();
  const bot = spawn("node", [main, "bot", "auction", writeBot("bot", "turn.bid = turn.prize")], {
    cwd: folder,
  });
  bot.stdin.write("setup 100 5\r\n");
  await once(bot.stdout, "data");
  const replies = bot.stdout.toArray();
  for (const character of "turn 100 51\r\nturn 90 62\r\n") await delay(2, bot.stdin.write(character));
  bot.stdin.end();
  expect((await replies).join("")).toBe("51\n62\n");
});

it("refuses another game's input with the cause", () => {
  const { status, stderr } = serveBot("", "", "what?\n");
  expect(status).toBe(2);
  expect(stderr).toContain('cannot read the auction engine\'s input: unknown message "what?"');
});

it.each([
  ["answers a last line that has no line feed", "turn 90 6", "0\n6\n"],
  ["ends quietly when its input stops in the middle of a line", "tu", "0\n"],
])("%s", (_what, last, stdout) => {
  expect(serveBot("turn.bid = turn.prize", "", `setup 100 5\n${last}`)).toMatchObject({
    status: 0,
    stdout,
    stderr: "",
  });
});
