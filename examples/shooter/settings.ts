// The slider and the switch.
import { element, setText } from './dom.js';
import type { Game } from './game.js';
import { mapStorm } from './storm-map.js';
import { worldStorm } from './storm-world.js';

const [slider, plain] = [element<HTMLInputElement>('bullets'), element<HTMLInputElement>('plain')];

/** Call it every frame: after Back, the browser fills in the controls without an event. */
export function applySettings(game: Game): void {
  game.wantedBullets = slider.valueAsNumber;
  const storm = plain.checked ? mapStorm : worldStorm;
  if (storm !== game.storm) game.storm = storm;
  setText(element('wanted'), game.wantedBullets.toLocaleString());
}

export function showSettings(game: Game): void {
  slider.valueAsNumber = game.wantedBullets;
  plain.checked = game.storm === mapStorm;
}
