// The table of both stores' times. Only one store runs at once, so the other's column says how old it is,
// and is empty unless it was measured with as many bullets.

import type { BulletStore } from './bullets.js';
import { mapStore } from './bullets-map.js';
import { worldStore } from './bullets-world.js';
import { element, setText } from './dom.js';
import type { Game } from './game.js';

/** A frame in which the game was played, and not paused or rewound. */
export interface Sample {
  store: BulletStore;
  bullets: number;
  /** The milliseconds of moving, recording and drawing. */
  times: number[];
}

/** The latest unbroken series of frames with one store, and when that ended. */
interface Run {
  samples: Sample[];
  at: number;
}

/** Browsers round their clocks to 0.1 ms or more, so a time is the mean of many frames. */
const MOST_SAMPLES = 60;
const EMPTY_COLUMN = new Array<string>(6).fill('–');

const mean = ({ samples }: Run, of: (sample: Sample) => number): number =>
  samples.reduce((sum, sample) => sum + of(sample), 0) / samples.length;
const bulletsIn = (run: Run): number => Math.round(mean(run, ({ bullets }) => bullets));

/** At one setting of the slider, the number of bullets wavers by about 2%. */
const isSameLoad = (a: number, b: number): boolean => Math.min(a, b) >= 0.95 * Math.max(a, b);

function ageText(ms: number): string {
  const seconds = Math.max(1, Math.round(ms / 1000));
  return seconds < 120 ? `${seconds} s ago` : `${Math.round(seconds / 60)} min ago`;
}

function columnOf(run: Run, measured: string): string[] {
  const [moving, recording, drawing] = [0, 1, 2].map((phase) => mean(run, ({ times }) => times[phase]));
  const times = [moving, recording, drawing, moving + recording + drawing];
  return [...times.map((time) => `${time.toFixed(2)} ms`), bulletsIn(run).toLocaleString(), measured];
}

export class Comparison {
  readonly #game: Game;
  readonly #runs = new Map<BulletStore, Run>();
  #running: BulletStore | undefined;
  /** The mean number of bullets in the latest run. */
  #load = 0;

  constructor(game: Game) {
    this.#game = game;
  }

  /** Call it every frame, with null if the game was not played. */
  add(sample: Sample | null, now: number): void {
    if (sample) {
      const earlier = sample.store === this.#running ? (this.#runs.get(sample.store)?.samples ?? []) : [];
      const run = { samples: [...earlier, sample].slice(-MOST_SAMPLES), at: now };
      this.#runs.set(sample.store, run);
      this.#load = bulletsIn(run);
    }
    this.#running = sample?.store;
  }

  show(now: number): void {
    const { rows } = element<HTMLTableSectionElement>('times');
    for (const [column, store] of [worldStore, mapStore].entries()) {
      const run = this.#runAtThisLoad(store);
      const isRunning = store === this.#running;
      const texts = run ? columnOf(run, isRunning ? 'now' : ageText(now - run.at)) : EMPTY_COLUMN;
      for (const [row, text] of texts.entries()) {
        const cell = rows[row].cells[column + 1];
        setText(cell, text);
        cell.classList.toggle('old', !isRunning);
      }
    }
    setText(element('advice'), this.#advice());
  }

  #runAtThisLoad(store: BulletStore): Run | undefined {
    const run = this.#runs.get(store);
    return run && isSameLoad(bulletsIn(run), this.#load) ? run : undefined;
  }

  #advice(): string {
    if (this.#runAtThisLoad(worldStore) && this.#runAtThisLoad(mapStore)) return 'The loads are equal, to within 5%.';
    if (!this.#running) return 'Play on to compare the two.';
    if (!isSameLoad(this.#load, this.#game.wantedBullets)) return 'Wait: the load is still changing.';
    return `${this.#running === worldStore ? 'Tick' : 'Untick'} the box to compare the two.`;
  }
}
