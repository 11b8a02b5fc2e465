// Shares out the panel's work among frames, so that the game keeps nearly all of each.

/** After this long, a frame starts no more jobs. */
const FRAME_SHARE_MS = 2;
/** A job rests for at least this many times as long as it took, so a huge world is refreshed less often. */
const REST_FACTOR = 40;
const MAX_REST_MS = 3000;

interface Job {
  readonly periodMs: number;
  readonly work: () => void;
  dueAt: number;
}

export class Schedule {
  private readonly jobs: Job[] = [];
  private pausedUntil = 0;

  add(periodMs: number, work: () => void): void {
    this.jobs.push({ periodMs, work, dueAt: 0 });
  }

  /** Makes every job due, as when the user has done something and waits to see it. */
  makeAllDue(): void {
    for (const job of this.jobs) job.dueAt = 0;
  }

  /** Runs nothing for this long from now, however long an earlier pause was to be. */
  pause(ms: number): void {
    this.pausedUntil = performance.now() + ms;
  }

  resume(): void {
    this.pausedUntil = 0;
  }

  /** Runs the jobs that are due, starting with the one that has waited longest. */
  runFrame(): void {
    const frameStart = performance.now();
    if (frameStart < this.pausedUntil) return;
    const due = this.jobs.filter(({ dueAt }) => dueAt <= frameStart).sort((a, b) => a.dueAt - b.dueAt);
    for (const job of due) {
      const start = performance.now();
      if (start - frameStart > FRAME_SHARE_MS) return;
      // This is set first, so that a job that throws does not do so in every frame.
      job.dueAt = start + MAX_REST_MS;
      job.work();
      const rest = Math.min(REST_FACTOR * (performance.now() - start), MAX_REST_MS);
      job.dueAt = start + Math.max(job.periodMs, rest);
    }
  }
}
