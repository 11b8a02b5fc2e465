import { element, setText } from './dom.js';
import type { Game } from './game.js';
import { HISTORY_SECONDS, type History } from './history.js';

const NOTICE_SECONDS = 5;

/** The line under the score. It says what the game is doing, or for a few seconds what has just happened. */
export class Status {
  readonly #game: Game;
  readonly #history: History;
  #notice = { text: '', secondsLeft: 0 };

  constructor(game: Game, history: History) {
    this.#game = game;
    this.#history = history;
  }

  announce(text: string): void {
    this.#notice = { text, secondsLeft: NOTICE_SECONDS };
  }

  dismiss(): void {
    this.#notice.secondsLeft = 0;
  }

  update(rewinding: boolean, seconds: number): void {
    // A rewind may undo what the notice tells of.
    if (rewinding) this.dismiss();
    setText(element('status'), rewinding ? this.#rewindText() : this.#playText());
    this.#notice.secondsLeft -= seconds;
  }

  #rewindText(): string {
    const left = Math.min(Math.ceil(this.#history.secondsLeft), HISTORY_SECONDS);
    return left > 0 ? `Rewinding: ${left} s left` : `No further back. A rewind reaches ${HISTORY_SECONDS} s at most.`;
  }

  #playText(): string {
    if (this.#notice.secondsLeft > 0) return this.#notice.text;
    if (this.#game.paused) return 'Paused';
    return this.#game.controls ? '' : 'Playing itself. Drag the field or press an arrow to fly.';
  }
}
