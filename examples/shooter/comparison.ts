// The table of both storms' times. Only one storm runs at once, so the other's column says how old it is.
import { element, setText } from './dom.js';
import type { Storm } from './storm.js';
import { mapStorm } from './storm-map.js';
import { worldStorm } from './storm-world.js';

/** A frame in which the game was played, and not paused or rewound. */
export interface Sample {
  storm: Storm;
  bullets: number;
  /** The milliseconds of moving, recording and drawing. */
  times: number[];
}

/** Browsers round their clocks to 0.1 ms or more, so a time is the mean of many frames. */
const MOST_SAMPLES = 60;

function ageText(ms: number): string {
  const seconds = Math.max(1, Math.round(ms / 1000));
  return seconds < 120 ? `${seconds} s ago` : `${Math.round(seconds / 60)} min ago`;
}

export class Comparison {
  /** For each storm, its latest unbroken run of frames, and when that ended. */
  readonly #runs = new Map<Storm, { samples: Sample[]; at: number }>();
  #running: Storm | undefined;

  /** Call it every frame, with null if the game was not played. */
  add(sample: Sample | null, now: number): void {
    if (sample) {
      const earlier = sample.storm === this.#running ? (this.#runs.get(sample.storm)?.samples ?? []) : [];
      this.#runs.set(sample.storm, { samples: [...earlier, sample].slice(-MOST_SAMPLES), at: now });
    }
    this.#running = sample?.storm;
  }

  show(now: number): void {
    const { rows } = element<HTMLTableSectionElement>('times');
    for (const [column, storm] of [worldStorm, mapStorm].entries()) {
      for (const [row, text] of this.#column(storm, now).entries()) {
        const cell = rows[row].cells[column + 1];
        setText(cell, text);
        cell.classList.toggle('old', storm !== this.#running);
      }
    }
  }

  #column(storm: Storm, now: number): string[] {
    const run = this.#runs.get(storm);
    if (!run) return ['–', '–', '–', '–', '–', storm === mapStorm ? 'tick the box' : 'untick it'];
    const mean = (of: (sample: Sample) => number): number =>
      run.samples.reduce((sum, sample) => sum + of(sample), 0) / run.samples.length;
    const [moving, recording, drawing] = [0, 1, 2].map((phase) => mean(({ times }) => times[phase]));
    return [
      ...[moving, recording, drawing, moving + recording + drawing].map((time) => `${time.toFixed(2)} ms`),
      Math.round(mean(({ bullets }) => bullets)).toLocaleString(),
      storm === this.#running ? 'now' : ageText(now - run.at),
    ];
  }
}
