import { type ChildProcess, type ChildProcessWithoutNullStreams, spawn } from "node:child_process";

/** A shell command in a process group of its own, which cannot outlive this process. */
export class ProcessGroup {
  readonly leader: ChildProcessWithoutNullStreams;
  private readonly reaper: ChildProcess | null;
  private isEnded: boolean = false;

  constructor(command: string, cwd?: string) {
    this.leader = spawn("/bin/sh", ["-c", command], { cwd, detached: true });
    const { pid } = this.leader;
    // Its input closes however this process dies, `kill -9` included, where no exit handler would run.
    this.reaper =
      pid === undefined
        ? null
        : spawn("/bin/sh", ["-c", `read _; kill -9 -${pid}`], {
            detached: true,
            stdio: ["pipe", "ignore", "ignore"],
          });
  }

  signal(name: NodeJS.Signals): void {
    if (this.isEnded || this.leader.pid === undefined) return;
    try {
      process.kill(-this.leader.pid, name);
    } catch {
      // The whole group has already exited.
    }
  }

  end(): void {
    this.signal("SIGKILL");
    this.isEnded = true;
    this.reaper?.kill("SIGKILL");
    for (const stream of this.leader.stdio) stream?.destroy();
  }
}
