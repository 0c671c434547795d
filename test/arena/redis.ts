import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect, onTestFinished } from "vitest";
import { scratchFolder } from "../support/cli.js";
import { waitUntil } from "./support.js";

export const hasRedis = spawnSync("redis-server", ["--version"]).status === 0;

/** A server on loopback that accepts connections and says nothing. */
export async function silentServer() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return { server, port: server.address().port };
}

export async function startRedis() {
  const { server, port } = await silentServer();
  await once(server.close(), "close");
  const flags = ["--bind", "127.0.0.1", "--port", String(port), "--save", "", "--requirepass", "secret"];
  const redis = spawn("redis-server", flags, { cwd: scratchFolder() });
  onTestFinished(() => void redis.kill("SIGKILL"));
  let log = "";
  redis.stdout.on("data", (chunk) => (log += chunk));
  await waitUntil(() => expect(log).toContain("Ready to accept connections"));
  return { redis, url: `redis://:secret@127.0.0.1:${port}` };
}
