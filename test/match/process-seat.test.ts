import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { game } from "../../src/games/halite1/game.js";
import { ProcessSeat } from "../../src/match/seats/process-seat.js";
import { scratchFolder } from "../support/cli.js";

const SHORT = { text: () => "turn\n" };
const FILLS_THE_PIPE = { text: () => `${"x".repeat(2 ** 20)}\n` };

function seatFor(command: string, cwd?: string) {
  const seat = new ProcessSeat(game, command, { cwd });
  onTestFinished(() => seat.close(null));
  return seat;
}

it("waits for a bot whose replies have run ahead of its reading", async () => {
  const seat = seatFor("printf '1\\n2\\n3\\n'; sleep 0.3; cat > /dev/null");
  for (const line of ["1", "2", "3"]) {
    expect(await seat.ask(FILLS_THE_PIPE, 20_000)).toMatchObject({ lines: [line], failure: null });
  }
});

it("ejects a bot that answers ahead and never reads", async () => {
  const seat = seatFor("printf '1\\n2\\n'; sleep 30");
  await seat.ask(FILLS_THE_PIPE, 20_000);
  expect((await seat.ask(FILLS_THE_PIPE, 50)).failure?.reason).toBe("does not read its input");
});

it("counts a reply that is waiting when a held-up referee sees the limit pass", async () => {
  const folder = scratchFolder();
  const seat = seatFor("read a; echo 1; : > answered; read a; echo 2", folder);
  const answer = seat.ask(SHORT, 1);
  const notBefore = performance.now() + 5;
  while (performance.now() < notBefore || !existsSync(join(folder, "answered")));
  expect(await answer).toMatchObject({ lines: ["1"], failure: null });
  expect(await seat.ask(SHORT, 20_000)).toMatchObject({ lines: ["2"], failure: null });
});

it("keeps time for a bot that floods stderr, and keeps only the tail", async () => {
  const seat = seatFor("yes flood >&2");
  await expect.poll(() => seat.stderrTail().length, { timeout: 20_000 }).toBe(2000);
  expect((await seat.ask(SHORT, 50)).failure?.reason).toBe("no reply within 50 ms");
  expect(seat.stderrTail()).toHaveLength(2000);
});
