import { once } from "node:events";
import { type MessagePort, parentPort, Worker } from "node:worker_threads";
import { fromReply, type Reply, toReply } from "../core/errors.js";
import { scriptPath } from "../processes/family.js";
import { stayAwake } from "./stay-awake.js";

/** A thread that answers one request at a time. It keeps the process alive only while it is working. */
export class Thread<Request, Answer> {
  private readonly worker: Worker;
  private failure: unknown = null;

  /** The script calls `answerRequests`. */
  constructor(script: string, workerData: unknown) {
    // The parent's flags may be ones that a file cannot be started with, such as --input-type.
    this.worker = new Worker(scriptPath(script), { workerData, execArgv: [] });
    this.worker.on("error", (error: unknown): void => {
      this.failure ??= error;
    });
    this.worker.on("exit", (status: number): void => {
      this.worker.emit("error", new Error(`a thread of the environment exited with status ${status}`));
    });
    this.worker.unref();
  }

  async ask(request: Request): Promise<Answer> {
    if (this.failure !== null) throw this.failure;
    this.worker.ref();
    this.worker.postMessage(request);
    const [reply] = await once(this.worker, "message").finally(() => this.worker.unref());
    return fromReply(reply as Reply<Answer>);
  }

  async end(): Promise<void> {
    await this.worker.terminate();
  }
}

/** The far end of a `Thread`. */
export function answerRequests<Request>(answer: (request: Request) => Promise<unknown>): void {
  const port = parentPort as MessagePort;
  port.on("message", async (request: Request): Promise<void> => {
    const startedAt = performance.now();
    port.postMessage(await toReply(() => answer(request)));
    stayAwake(startedAt);
  });
}
