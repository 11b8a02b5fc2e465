// The slider and the switch.

import { mapStore } from './bullets-map.js';
import { worldStore } from './bullets-world.js';
import { element, setText } from './dom.js';
import type { Game } from './game.js';

const [slider, plain] = [element<HTMLInputElement>('bullets'), element<HTMLInputElement>('plain')];

/** Call it every frame: after Back, the browser fills in the controls without an event. */
export function applySettings(game: Game): void {
  game.wantedBullets = slider.valueAsNumber;
  const store = plain.checked ? mapStore : worldStore;
  if (store !== game.store) game.store = store;
  setText(element('wanted'), game.wantedBullets.toLocaleString());
}

export function showSettings(game: Game): void {
  slider.valueAsNumber = game.wantedBullets;
  plain.checked = game.store === mapStore;
}
