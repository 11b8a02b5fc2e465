// The score and the figures.
import { Comparison, type Sample } from './comparison.js';
import { world } from './components.js';
import { element, setText } from './dom.js';
import type { Game } from './game.js';
import { Graph } from './graph.js';
import { ships } from './ship.js';
import { stage } from './stage.js';

/** Numbers that change every frame cannot be read. */
const TEXT_INTERVAL_MS = 200;

export class Overlay {
  readonly #comparison: Comparison;
  readonly #graph = new Graph();
  #textAt = -Infinity;

  constructor(game: Game) {
    this.#comparison = new Comparison(game);
  }

  /** `sample` is null if the game was not played in this frame. */
  update(sample: Sample | null, now: number): void {
    this.#comparison.add(sample, now);
    if (sample) this.#graph.add(sample.times);
    if (now - this.#textAt < TEXT_INTERVAL_MS) return;
    this.#textAt = now;

    setText(element('score'), stage().score.toLocaleString());
    ships.each((_id, _position, { left }) => element('shield').setAttribute('value', String(left)));
    setText(element('entities'), world.count.toLocaleString());
    setText(element('memory'), `${(world.stats().usedBytes / 1e6).toFixed(1)} MB`);
    this.#comparison.show(now);
  }
}
