/** What the host tells each document about the time. */
export interface ClockState {
  /** How far the date is ahead of the real one while the clock runs. */
  offsetMs: number;
  /** The date at which the clock stands, if it is paused. */
  pausedAt?: number;
}

export interface RanAhead {
  fired: number;
  /** Set if time ran short: how far the clock had come when it stopped waiting for the timers' requests. */
  hurriedAfterMs?: number;
  /** Set if there were too many timers to fire them all: how far the clock had come when it jumped. */
  jumpedAfterMs?: number;
}
