import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { auctionFolder, gamblerPath } from "../toy-game/command-line.js";

const SLEEP = "const sleep = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);";

function recordedAuction() {
  const auction = auctionFolder();
  auction.run(["play", "auction", gamblerPath, gamblerPath, "--seed", "3", "--replay", "a.json"]);
  const profile = (bot: string, ...flags: string[]) =>
    auction.run(["profile", "a.json", bot, "--player", "0", ...flags]);
  return { ...auction, profile };
}

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

describe("profile", () => {
  it("charges each span its own time, on each backend, and traces them nested", () => {
    const { folder, writeBot, profile } = recordedAuction();
    const preamble = `import { selectBackend } from "halyard"; ${SLEEP} let calls = 0;
      const twins = { wasm: () => ({ nap: () => sleep(2) }), ts: () => ({ nap: () => sleep(8) }) };`;
    const body = `console.log("noise"); turn.span("write", () => selectBackend(twins, turn).nap());
      if (++calls === 4) sleep(300);`;
    const bot = writeBot("a", body, preamble);
    const report = JSON.parse(profile(bot, "--json", "--trace", "t.json").stdout);
    const { traceEvents } = JSON.parse(readFileSync(join(folder, "t.json"), "utf8"));
    expect(report).toMatchObject({ bot: "a", limitMs: 1000, runs: [{ backend: "wasm" }, { backend: "ts" }] });

    for (const [index, run] of report.runs.entries()) {
      expect(run).toMatchObject({ turns: 6, worstTurn: 4, failure: null });
      expect(sum(run.byUnits.map((band) => band.turns))).toBe(6);
      expect(run.phases.map(({ kind, name, calls }) => `${kind} ${name} ${calls}`).sort()).toEqual([
        "kernel kernel:nap 6",
        ...["other", "parse", "read", "strategy", "write"].map((name) => `runtime ${name} 6`),
        "span write 6",
      ]);
      expect(run.phases.find(({ kind }) => kind === "kernel").totalMs).toBeGreaterThan(6 * [1.9, 7.9][index]);

      const events = traceEvents.filter(({ tid, ph }) => tid === index + 1 && ph === "X");
      const turns = events.filter(({ name }) => name.startsWith("turn "));
      expect(sum(run.phases.map((phase) => phase.totalMs))).toBeLessThan(
        sum(turns.map(({ dur }) => dur)) / 1000,
      );
      for (const { ts, dur } of events.filter(({ name }) => name !== "set-up")) {
        expect(turns.some((turn) => turn.ts <= ts && ts + dur <= turn.ts + turn.dur)).toBe(true);
      }
    }
  });

  it("keeps its phases straight after an interruption at the deadline", () => {
    const { writeBot, profile } = recordedAuction();
    const bot = writeBot("a", 'turn.span("spin", () => { if (++calls === 2) for (;;); });', "let calls = 0;");
    const { stdout, status } = profile(bot, "--backend", "ts");
    expect(status).toBe(0);
    expect(stdout).toMatch(/^spin +6 .*\n(.*\n)*write +6 /m);
    expect(stdout).toContain("a (ts) was stopped at the deadline on 1 turn");
  });

  it("gives a command whole-turn times, and plays on after a late turn", () => {
    const { profile } = recordedAuction();
    const command = "n=0; while read line; do [ $n = 3 ] && sleep 1.1; n=$((n+1)); echo 0; done";
    const { runs } = JSON.parse(profile(command, "--json").stdout);
    expect(runs).toMatchObject([{ backend: null, turns: 6, worstTurn: 3, turnsOverLimit: 1, phases: [] }]);
  });

  it("names the author's line when the bot fails on import, and a disagreement under verify", () => {
    const { writeBot, profile } = recordedAuction();
    expect(profile(writeBot("a", "", 'throw new Error("early");'))).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/early\n.*a\.ts:2/),
    });
    const body = "selectBackend({ wasm: () => ({ f: () => 1 }), ts: () => ({ f: () => 2 }) }, turn).f()";
    const bot = writeBot("b", body, 'import { selectBackend } from "halyard";');
    expect(profile(bot, "--backend", "verify")).toMatchObject({
      status: 1,
      stderr: "halyard: b, turn 1: backends disagree at f(): wasm gave 1, ts gave 2\n",
    });
  });
});
