import { once } from "node:events";
import { existsSync, realpathSync, rmSync } from "node:fs";
import { connect, createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { InputError } from "../../core/errors.js";
import { hashOf } from "./fingerprint.js";

/**
 * Keeps this machine's other runs off a file, until the returned function is called. The lock is a listening
 * socket, because the system lets go of that however its holder ends, and a process id can be reused.
 */
export async function lockFile(path: string): Promise<() => void> {
  const realPath = existsSync(path) ? realpathSync(path) : join(realpathSync(dirname(path)), basename(path));
  const address = join(tmpdir(), `halyard-${hashOf(realPath).slice(0, 16)}.lock`);
  if (existsSync(address) && !(await isListening(address))) rmSync(address, { force: true });
  const server = createServer((caller: Socket): unknown => caller.destroy()).unref();
  await once(server.listen(address), "listening").catch((error: NodeJS.ErrnoException): never => {
    throw error.code === "EADDRINUSE" ? new InputError(`${path}: another run is using it`) : error;
  });
  return (): unknown => server.close();
}

async function isListening(address: string): Promise<boolean> {
  const socket = connect(address);
  try {
    await once(socket, "connect");
    return true;
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}
