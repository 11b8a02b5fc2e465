import { element } from './dom.js';
import type { Action, Input } from './input.js';

const ACTIONS: Partial<Record<string, Action>> = {
  arrowleft: 'left',
  arrowright: 'right',
  arrowup: 'up',
  arrowdown: 'down',
  ' ': 'missiles',
  r: 'rewind',
};
/** The ids of the buttons that these keys click. */
const BUTTONS: Partial<Record<string, string>> = { p: 'pause', s: 'save', l: 'load' };

/** What the key types, so that it matches its label on any layout. In another alphabet, it goes by its position. */
function nameOf({ key, code }: KeyboardEvent): string {
  const isForeignLetter = /^\p{L}$/u.test(key) && !/\p{Script=Latin}/u.test(key);
  return (isForeignLetter ? code.replace('Key', '') : key).toLowerCase();
}

/** A slider or a scrolling panel that has the focus keeps the arrows, and a checkbox or a button keeps Space and Enter. */
function actionOf(name: string, focused: HTMLElement): Action | undefined {
  if (name.startsWith('arrow') && focused.matches('[type=range], aside')) return undefined;
  if ((name === ' ' || name === 'enter') && focused.matches('[type=checkbox], button')) {
    return focused.dataset.action as Action | undefined;
  }
  return ACTIONS[name];
}

export function listenToKeyboard(input: Input): void {
  addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const name = nameOf(event);
    const [action, button] = [actionOf(name, document.activeElement as HTMLElement), BUTTONS[name]];
    if (action || button) event.preventDefault();
    if (action) input.press(event.code, action);
    if (button && !event.repeat) element(button).click();
  });
  // macOS reports no release of a key while Cmd is down.
  const release = ({ key, code }: KeyboardEvent): void => (key === 'Meta' ? input.releaseAll() : input.release(code));
  addEventListener('keyup', release, { capture: true });
  addEventListener('blur', () => input.releaseAll());
}
