export { floats, reserveFloats } from "../floats";
export { PANEL } from "../multiply";
export {
  ABS,
  ADD,
  choose,
  combine,
  DIVIDE,
  EQUAL,
  ERF,
  EXP,
  LESS,
  LOG,
  MAX,
  MIN,
  MULTIPLY,
  POWER,
  reduce,
  SIGMOID,
  SOFTPLUS,
  SQRT,
  SUBTRACT,
  TANH,
  transform,
} from "./elementwise";
export { gather, indices, multiplyPatches, PATCHES_PER_PASS, reserveIndices } from "./indexed";
