import { addressAt, floats } from "./floats";

const MEAN_DECAY: f64 = 0.9;
const SQUARE_DECAY: f64 = 0.999;
const EPSILON: f32 = 1e-8;
/** A dead unit's moments would decay into subnormal numbers, which many processors handle slowly. */
const NEGLIGIBLE: f32 = 1e-30;

/** One update. From `momentsAt` stand the `count` running means, then as many mean squares. `step` starts at 1. */
export function adam(
  parametersAt: i32,
  gradientAt: i32,
  momentsAt: i32,
  count: i32,
  rate: f64,
  step: f64,
): void {
  const unbiased =
    (rate * Math.sqrt(1 - JSMath.pow(SQUARE_DECAY, step))) / (1 - JSMath.pow(MEAN_DECAY, step));
  if (ASC_FEATURE_SIMD) {
    const parameters = addressAt(parametersAt);
    const gradient = addressAt(gradientAt);
    const moments = addressAt(momentsAt);
    const stride = f32x4.splat(<f32>unbiased);
    const meanShare = f32x4.splat(<f32>(1 - MEAN_DECAY));
    const squareShare = f32x4.splat(<f32>(1 - SQUARE_DECAY));
    const negligible = f32x4.splat(NEGLIGIBLE);
    const epsilon = f32x4.splat(EPSILON);
    const bytes = <usize>count * 4;
    for (let byte: usize = 0; byte < bytes; byte += 16) {
      const slope = v128.load(gradient + byte);
      const mean = inline.always(blendLanes(moments + byte, slope, meanShare, negligible));
      const square = inline.always(
        blendLanes(moments + bytes + byte, f32x4.mul(slope, slope), squareShare, negligible),
      );
      const change = f32x4.div(f32x4.mul(stride, mean), f32x4.add(f32x4.sqrt(square), epsilon));
      v128.store(parameters + byte, f32x4.sub(v128.load(parameters + byte), change));
    }
    return;
  }
  for (let index = 0; index < count; index++) {
    const slope = floats[gradientAt + index];
    const mean = blend(momentsAt + index, slope, <f32>(1 - MEAN_DECAY));
    const square = blend(momentsAt + count + index, slope * slope, <f32>(1 - SQUARE_DECAY));
    floats[parametersAt + index] -= (<f32>unbiased * mean) / (sqrt(square) + EPSILON);
  }
}

function blend(moment: i32, sample: f32, share: f32): f32 {
  const after = floats[moment] + share * (sample - floats[moment]);
  floats[moment] = abs(after) < NEGLIGIBLE ? 0 : after;
  return after;
}

function blendLanes(moment: usize, sample: v128, share: v128, negligible: v128): v128 {
  const before = v128.load(moment);
  const after = f32x4.add(before, f32x4.mul(share, f32x4.sub(sample, before)));
  v128.store(moment, v128.andnot(after, f32x4.lt(f32x4.abs(after), negligible)));
  return after;
}
