// node --expose-gc clone-memory.mjs GAME COUNT prints how much more is live after COUNT clones and steps.
import { loadGame } from "../../dist/src/loader/games.js";
import { firstTurn } from "./first-turn.mjs";

const [name, count] = process.argv.slice(2);
const { defineBot } = await import(`../../dist/src/games/${name}/index.js`);
const start = firstTurn(await loadGame(name), defineBot({ name, play() {} }).sdk, {}, 7).simulate();
const orders = start.flat.createOrders();

function liveAfter(clones) {
  for (let made = 0; made < clones; made++) start.clone().flat.step(orders);
  // The second collection waits for the buffers that the first set free.
  gc();
  gc();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

const before = liveAfter(2000);
console.log(JSON.stringify({ bytes: liveAfter(Number(count)) - before }));
