import { ofType } from 'entity-wasm';
import { Stage, Turret, world } from './components.js';
import { spawnShip } from './ship.js';
import { stageId } from './stage.js';

/** A ship that lacks a component still counts, since the next step adds that. */
const anyShip = world.query(ofType('ship')).includeDisabled();
const turrets = world.query(Turret).includeDisabled();

/** Makes what a game needs and lacks: at the start, and after the inspector has destroyed something. */
export function repair(): void {
  if (!world.isAlive(stageId())) {
    world.destroyAll();
    world.spawn(Stage);
  }
  if (anyShip.count === 0) spawnShip();
  world.destroyMany(turrets.ids().filter((id) => world.parentOf(id) === null));
}
