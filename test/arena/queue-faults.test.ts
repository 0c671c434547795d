import { Queue, Worker } from "bullmq";
import { Redis } from "ioredis";
import { expect, it, onTestFinished } from "vitest";
import { parseQueueUrl, workerCommand } from "../../src/arena/queue/address.js";
import { QueuePool } from "../../src/arena/queue/queue-pool.js";
import { serveQueue } from "../../src/arena/queue/queue-worker.js";
import { packageVersion } from "../../src/backend/package-root.js";
import { describeNeeding } from "../support/reference.js";
import { hasRedis, startRedis } from "./redis.js";
import { project, waitUntil } from "./support.js";

const job = (seed: number, bots = [{ kind: "bundled", name: "random" }]) => ({
  game: "halite1",
  backend: "wasm",
  timeLimits: true,
  seed,
  bots,
});
const played = (seed: number) => ({
  outcome: { turns: seed, orders: "c0ffee", seats: [] },
  replay: Buffer.from("a replay"),
  footprints: [{ read: ["/a"], written: [], variables: [], isComplete: true }],
});

/** A server of its own, with a run on it, and workers whose games end when `gate` lets them. */
async function queue({ pollMs = 100, database = "" } = {}) {
  const { redis: server, url: text } = await startRedis();
  const url = parseQueueUrl(text + database);
  const admin = new Redis(url.href).on("error", () => {});
  const notices: string[] = [];
  const pool = await QueuePool.open(url, (notice) => notices.push(notice), pollMs);
  const stop = new AbortController();
  const serving: Promise<void>[] = [];
  const started: number[] = [];
  onTestFinished(async () => {
    server.kill("SIGCONT");
    stop.abort();
    await Promise.all([pool.close(), ...serving]);
    admin.disconnect();
  });
  const serve = (gate: () => unknown = () => {}) => {
    const play = async ({ seed }) => {
      started.push(seed);
      await gate();
      return played(seed);
    };
    serving.push(serveQueue(url, { capacity: 1, play }, stop.signal, (notice) => notices.push(notice)));
  };
  const queued = (count: number) =>
    waitUntil(async () => expect(await admin.llen("bull:halyard:wait")).toBe(count));
  return { server, url, admin, pool, notices, started, serve, queued };
}

describeNeeding("redis-server", hasRedis, "a queue in trouble", () => {
  it("carries all of a result, and leaves none of it on the server", async () => {
    const { pool, admin, serve } = await queue();
    serve();
    expect(await pool.play(job(1))).toEqual(played(1));
    await pool.close();
    const kept = (await admin.keys("*")).filter((key) => !/:(meta|id|marker|stalled.*|bot:\w+)$/.test(key));
    expect(kept).toEqual(["bull:halyard:events"]);
    expect(String(await admin.xrange(kept[0], "-", "+"))).not.toMatch(/c0ffee|replay/);
  });

  it("needs no event to finish a game, and plays it only once", async () => {
    const { pool, admin, serve, started } = await queue({ pollMs: 500 });
    await admin.call("ACL", "SETUSER", "default", "-xread");
    await admin.call("CLIENT", "KILL", "TYPE", "normal");
    serve();
    expect(await Promise.all([pool.play(job(1)), pool.play(job(2))])).toEqual([played(1), played(2)]);
    expect(started.sort()).toEqual([1, 2]);
  });

  it("sends games and bots again after a flush, whether they were waiting or under way", async () => {
    const { pool, admin, serve, queued, notices } = await queue();
    const games = Promise.all([pool.play(job(1)), pool.play(job(2))]);
    await queued(2);
    let flushed: Promise<unknown>;
    serve(() => (flushed ??= admin.flushall()));
    expect(await games).toEqual([played(1), played(2)]);
    expect(notices.join()).not.toMatch(/Missing|moveToFinished/);
  });

  it("gives up on a server that is stopped, and still closes", async () => {
    const { pool, server } = await queue({ pollMs: 10 });
    server.kill("SIGSTOP");
    await expect(pool.play(job(1))).rejects.toThrow(/has not answered for .*resumes the run/);
    await pool.close();
  });

  it("gives up when its only worker is stopped, having said how to start another", async () => {
    const { pool, url, notices } = await queue({ database: "/3" });
    const worker = project().start("worker", "--queue", url.href, "--workers", "1");
    await waitUntil(() => expect(worker.output.stderr).toContain("playing up to"));
    await expect(pool.play(job(1, [job(1).bots[0], job(1).bots[0]]))).resolves.toBeDefined();
    worker.child.kill("SIGSTOP");
    await expect(pool.play(job(1))).rejects.toThrow("the workers are connected, but none has played");
    expect(notices.at(-1)).toMatch(/halyard worker --queue redis:\/\/:PASSWORD@127.0.0.1:\d+\/3$/);
  });

  it("gives a game to another worker once its lock lapses, and ignores the first one's late result", async () => {
    const { pool, admin, serve, started } = await queue();
    serve(async () => {
      if (started.length === 1) await admin.del(await admin.keys("bull:halyard:*:lock"));
    });
    expect(await pool.play(job(1))).toEqual(played(1));
    expect(started).toEqual([1, 1]);
  });

  it("does not play the games of a run that has gone", async () => {
    const { admin, serve, started, queued, pool } = await queue();
    const old = new Queue("halyard", { connection: admin });
    await old.add("halite1", { ...job(1, []), version: 2, halyard: packageVersion(), run: "killed" });
    await queued(1);
    serve();
    await pool.play(job(2));
    expect(started).toEqual([2]);
  });

  it("plays a job of version 1, and hears the refusal of a worker of version 1", async () => {
    const { admin, url, serve, pool } = await queue();
    const refuse = async () => ({ errorName: "InputError", message: "runs queue version 1" });
    const oldWorker = new Worker("halyard", refuse, { connection: { url: url.href } });
    await expect(pool.play(job(1))).rejects.toThrow("runs queue version 1");
    await oldWorker.close();

    const old = new Queue("halyard", { connection: admin });
    const { id } = await old.add("halite1", { ...job(7, []), version: 1, halyard: packageVersion() });
    serve();
    await waitUntil(async () => expect((await old.getJob(id)).returnvalue.value.outcome.turns).toBe(7));
  });

  it("names what is wrong with a server", async () => {
    const { url, admin, pool } = await queue();
    const open = (path = "") => QueuePool.open(parseQueueUrl(url.href + path), () => {});
    await expect(open("/99")).rejects.toThrow(/^--queue: cannot use Redis .*DB index is out of range\)$/);
    await admin.config("SET", "maxmemory", "1");
    await expect(pool.play(job(1))).rejects.toThrow(/^--queue: cannot use Redis .*OOM command not allowed/);
    await admin.call("ACL", "SETUSER", "default", "-@write");
    await expect(open()).rejects.toMatchObject({ name: "InputError" });
  });
});

it.each([
  "127.0.0.1:6379",
  "http://:secret@127.0.0.1",
  "redis://:se/cret@127.0.0.1",
  "redis://secret:123/x@127.0.0.1",
  "redis://secret:123#x@127.0.0.1",
  "redis://secret:123?x@127.0.0.1",
  "redis://:secret@127.0.0.1/one",
  "redis://:secret@127.0.0.1?keyPrefix=a",
])("refuses the address %s without repeating it", (text) => {
  expect(() => parseQueueUrl(text)).toThrow(/^--queue: expected an address (?!.*(cret|123|127))/);
});

it.each([
  ["redis://127.0.0.1", "redis://127.0.0.1", ""],
  ["REDIS://me:100%@127.0.0.1:7/2", "redis://me:PASSWORD@127.0.0.1:7/2", "100%"],
  ["rediss://:a%2Fb@[::1]:7/", '"rediss://:PASSWORD@[::1]:7"', "a/b"],
  ["redis://127.0.0.1?password=secret&db=4", "redis://:PASSWORD@127.0.0.1/4", "secret"],
])("suggests a worker for %s", (text, address, password) => {
  const url = parseQueueUrl(text);
  expect(workerCommand(url)).toBe(`halyard worker --queue ${address}`);
  expect(new Redis(url.href, { lazyConnect: true }).options.password ?? "").toBe(password);
});
