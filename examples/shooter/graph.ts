import { element } from './dom.js';

/** Of moving, recording and drawing, as in the table. */
const COLOURS = ['#4fe3ff', '#ffd76a', '#ff6ad5'];
const BAR = 2;

/** A stacked bar for each recent frame, to a scale of at least one frame at 60 Hz. */
export class Graph {
  readonly #context = element<HTMLCanvasElement>('graph').getContext('2d') as CanvasRenderingContext2D;
  /** For each frame, the milliseconds of each phase. */
  readonly #frames: number[][] = [];

  add(times: number[]): void {
    const [context, frames] = [this.#context, this.#frames];
    const { width, height } = context.canvas;
    if (frames.push(times) > width / BAR) frames.shift();
    const totals = frames.map((frame) => frame.reduce((sum, time) => sum + time));
    const scale = height / Math.max(1000 / 60, ...totals);
    context.clearRect(0, 0, width, height);
    for (const [i, frame] of frames.entries()) {
      let top = height;
      for (const [phase, time] of frame.entries()) {
        top -= time * scale;
        context.fillStyle = COLOURS[phase];
        context.fillRect(i * BAR, top, BAR, time * scale);
      }
    }
  }
}
