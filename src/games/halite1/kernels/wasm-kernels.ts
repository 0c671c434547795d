import base64 from "#wasm/halite1";
import { loadWasm } from "../../../backend/load-wasm.js";
import { MAX_AREA } from "../../../grid/torus.js";
import { STEPS } from "../board.js";
import type { Battle, Kernels, Layout, Tunnels } from "./kernels.js";

const BYTE_BUFFERS = ["owners", "strengths", "productions", "moves"] as const;
const REAL_BUFFERS = ["gains", "odds", "worth", "enemyWorth"] as const;

type ByteBuffer = (typeof BYTE_BUFFERS)[number];
type RealBuffer = (typeof REAL_BUFFERS)[number] | "costs" | "yields";

/** What `assembly/halite1/kernels` exports. Each buffer is a global that holds its address. */
interface Exports extends Record<ByteBuffer | RealBuffer | "destinations", WebAssembly.Global> {
  readonly memory: WebAssembly.Memory;
  setSize(width: number, height: number): void;
  fight(me: number, damageWorth: number, sweeps: number, seed: number): void;
  tunnel(carry: number, breadth: number): void;
}

/** Copies arguments into an instance's buffers and results out of them. Its memory never grows. */
export class WasmKernels implements Kernels {
  private readonly wasm: Exports = loadWasm<Exports>(base64);
  private readonly destinations: Int32Array = new Int32Array(
    this.wasm.memory.buffer,
    this.wasm.destinations.value,
    MAX_AREA * STEPS,
  );

  fight(layout: Layout, battle: Battle): Uint8Array {
    const area = this.load(layout);
    for (const name of BYTE_BUFFERS) this.bytes(name, area).set(battle[name]);
    for (const name of REAL_BUFFERS) this.reals(name, battle[name].length).set(battle[name]);
    this.wasm.fight(battle.me, battle.damageWorth, battle.sweeps, battle.seed);
    return this.bytes("moves", area).slice();
  }

  tunnel(layout: Layout, costs: Float64Array, yields: Float64Array, carry: number, breadth: number): Tunnels {
    const area = this.load(layout);
    this.reals("costs", area).set(costs);
    this.reals("yields", area).set(yields);
    this.wasm.tunnel(carry, breadth);
    return { costs: this.reals("costs", area).slice(), yields: this.reals("yields", area).slice() };
  }

  /** Returns the area. */
  private load({ width, height, destinations }: Layout): number {
    this.wasm.setSize(width, height);
    this.destinations.set(destinations);
    return width * height;
  }

  private bytes(name: ByteBuffer, length: number): Uint8Array {
    return new Uint8Array(this.wasm.memory.buffer, this.wasm[name].value, length);
  }

  private reals(name: RealBuffer, length: number): Float64Array {
    return new Float64Array(this.wasm.memory.buffer, this.wasm[name].value, length);
  }
}
