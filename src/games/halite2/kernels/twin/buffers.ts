import { INTEGER_BUFFERS, REAL_BUFFERS } from "../core.js";

// Bound with `const`, so that V8 compiles their addresses and lengths into the kernels.
export const cosines: Float64Array = new Float64Array(REAL_BUFFERS.cosines);
export const sines: Float64Array = new Float64Array(REAL_BUFFERS.sines);
export const bodyX: Float64Array = new Float64Array(REAL_BUFFERS.bodyX);
export const bodyY: Float64Array = new Float64Array(REAL_BUFFERS.bodyY);
export const bodyKey: Float64Array = new Float64Array(REAL_BUFFERS.bodyKey);
export const bodyVelocityX: Float64Array = new Float64Array(REAL_BUFFERS.bodyVelocityX);
export const bodyVelocityY: Float64Array = new Float64Array(REAL_BUFFERS.bodyVelocityY);
export const planetX: Float64Array = new Float64Array(REAL_BUFFERS.planetX);
export const planetY: Float64Array = new Float64Array(REAL_BUFFERS.planetY);
export const planetRadius: Float64Array = new Float64Array(REAL_BUFFERS.planetRadius);
export const targetX: Float64Array = new Float64Array(REAL_BUFFERS.targetX);
export const targetY: Float64Array = new Float64Array(REAL_BUFFERS.targetY);
export const targetKey: Float64Array = new Float64Array(REAL_BUFFERS.targetKey);
export const resultTime: Float64Array = new Float64Array(REAL_BUFFERS.resultTime);
export const resultDistance: Float64Array = new Float64Array(REAL_BUFFERS.resultDistance);
export const goalShip: Int32Array = new Int32Array(INTEGER_BUFFERS.goalShip);
export const results: Int32Array = new Int32Array(INTEGER_BUFFERS.results);
export const resultPartner: Int32Array = new Int32Array(INTEGER_BUFFERS.resultPartner);
export const resultEnds: Int32Array = new Int32Array(INTEGER_BUFFERS.resultEnds);
