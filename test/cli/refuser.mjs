// Runs one command line after another, which spares those that stop before any work the kit's start-up.
let stderr;
process.stderr.write = (text) => {
  stderr += text;
};
const { runCommandLine } = await import("../../dist/src/cli/program.js");

process.setMaxListeners(0);
for (const stream of [process.stdout, process.stderr]) stream.setMaxListeners(0);
process.on("message", async ({ cwd, args }) => {
  process.chdir(cwd);
  stderr = "";
  const status = await runCommandLine(args);
  process.send({ status, stderr });
});
process.send("ready");
