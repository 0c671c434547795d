// One local fight. Friends are the first bodies, and movers, whose moves are searched, the first friends.
// In the `unit` buffers the rivals stand from MAX_SIDE on.

class Skirmish {
  moverCount: i32 = 0;
  friendCount: i32 = 0;
  /** The bodies after the friends are only in the way. */
  bodyCount: i32 = 0;
  rivalCount: i32 = 0;
  replyCount: i32 = 0;
  planetCount: i32 = 0;
  width: f64 = 0;
  height: f64 = 0;
  caution: f64 = 0;
  cohesion: f64 = 0;
  killShare: f64 = 0;
}

export const skirmish: Skirmish = new Skirmish();

/** `replyCount` is a multiple of four. */
export function describeSkirmish(
  moverCount: i32,
  friendCount: i32,
  bodyCount: i32,
  rivalCount: i32,
  replyCount: i32,
  planetCount: i32,
  width: f64,
  height: f64,
): void {
  skirmish.moverCount = moverCount;
  skirmish.friendCount = friendCount;
  skirmish.bodyCount = bodyCount;
  skirmish.rivalCount = rivalCount;
  skirmish.replyCount = replyCount;
  skirmish.planetCount = planetCount;
  skirmish.width = width;
  skirmish.height = height;
}

export function weighSkirmish(caution: f64, cohesion: f64, killShare: f64): void {
  skirmish.caution = caution;
  skirmish.cohesion = cohesion;
  skirmish.killShare = killShare;
}
