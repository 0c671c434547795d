// Does what an editor does: starts node under the inspector on loopback, finds a source line through the source
// map, breaks there, and prints the values that an expression had.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { SourceMap } from "node:module";
import { setTimeout as delay } from "node:timers/promises";

const HOLD_MS = 1200;
const [sourceUrl, line, expression, ...command] = process.argv.slice(2);
const child = spawn(process.execPath, ["--inspect-brk=127.0.0.1:0", ...command]);
process.on("exit", () => child.kill("SIGKILL"));
let report = "";
let notices = "";
child.stdout.on("data", (chunk) => {
  report += chunk;
});
while (!/ws:\S+\n/.test(notices)) notices += await once(child.stderr, "data");
const socket = new WebSocket(/ws:\S+/.exec(notices)[0]);
await once(socket, "open");

const replies = [];
const send = (method, params) =>
  new Promise((resolve) => socket.send(JSON.stringify({ id: replies.push(resolve) - 1, method, params })));
const seen = [];
let location = null;

function locate({ scriptId, sourceMapURL, endLine }) {
  const payload = JSON.parse(Buffer.from(sourceMapURL.split(",")[1], "base64"));
  const map = new SourceMap(payload);
  for (let lineNumber = 0; lineNumber < endLine; lineNumber++) {
    const { originalSource, originalLine } = map.findEntry(lineNumber, 1000);
    if (
      new URL(originalSource ?? "", payload.sourceRoot).href === sourceUrl &&
      originalLine + 1 === Number(line)
    ) {
      return { scriptId, lineNumber };
    }
  }
  return null;
}

async function onPause({ hitBreakpoints, callFrames: [{ callFrameId }] }) {
  if (hitBreakpoints?.length > 0) {
    seen.push((await send("Debugger.evaluateOnCallFrame", { callFrameId, expression })).result.value);
    await delay(HOLD_MS);
  } else if (location !== null) await send("Debugger.setBreakpoint", { location });
  await send("Debugger.resume");
}

socket.onmessage = ({ data }) => {
  const { id, result, method, params } = JSON.parse(data);
  if (id !== undefined) replies[id](result);
  if (method === "Debugger.scriptParsed" && params.sourceMapURL?.startsWith("data:"))
    location ??= locate(params);
  if (method === "Debugger.paused") onPause(params);
  if (method === "NodeRuntime.waitingForDisconnect") socket.close();
};
await send("NodeRuntime.notifyWhenWaitingForDisconnect", { enabled: true });
await send("Debugger.enable");
await send("Runtime.runIfWaitingForDebugger");
await once(child, "close");
console.log(JSON.stringify({ seen, report: JSON.parse(report) }));
