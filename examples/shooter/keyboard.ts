import type { Controls } from './ships.js';

export class Keyboard {
  readonly #held = new Set<string>();
  #touched = false;

  /** `commands` are by key code, and run once for each press. */
  constructor(commands: Record<string, () => void>) {
    addEventListener('keydown', (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      // The slider and the switch keep these keys only when they were reached by Tab.
      if (/^Arrow|^Space/.test(event.code)) {
        if (event.target instanceof HTMLInputElement) return;
        event.preventDefault();
      }
      this.#touched = true;
      this.#held.add(event.code);
      if (!event.repeat) commands[event.code]?.();
    });
    addEventListener('keyup', ({ code }) => this.#held.delete(code));
    addEventListener('blur', () => this.#held.clear());
    addEventListener('pointerup', () => setTimeout(() => (document.activeElement as HTMLElement | null)?.blur()));
  }

  holds(code: string): boolean {
    return this.#held.has(code);
  }

  /** Null until a key has been pressed. */
  get controls(): Controls | null {
    const axis = (less: string, more: string): number => +this.holds(more) - +this.holds(less);
    if (!this.#touched) return null;
    return { x: axis('ArrowLeft', 'ArrowRight'), y: axis('ArrowUp', 'ArrowDown'), missiles: this.holds('Space') };
  }
}
