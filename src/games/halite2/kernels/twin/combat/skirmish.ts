// One local fight. Friends are the first bodies, and movers, whose moves are searched, the first friends.
// In the `unit` buffers the rivals stand from MAX_SIDE on.

class Skirmish {
  moverCount: number = 0;
  friendCount: number = 0;
  /** The bodies after the friends are only in the way. */
  bodyCount: number = 0;
  rivalCount: number = 0;
  replyCount: number = 0;
  planetCount: number = 0;
  width: number = 0;
  height: number = 0;
  caution: number = 0;
  cohesion: number = 0;
  killShare: number = 0;
}

export const skirmish: Skirmish = new Skirmish();

/** `replyCount` is a multiple of four. */
export function describeSkirmish(
  moverCount: number,
  friendCount: number,
  bodyCount: number,
  rivalCount: number,
  replyCount: number,
  planetCount: number,
  width: number,
  height: number,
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

export function weighSkirmish(caution: number, cohesion: number, killShare: number): void {
  skirmish.caution = caution;
  skirmish.cohesion = cohesion;
  skirmish.killShare = killShare;
}
