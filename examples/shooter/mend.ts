import { ofType } from 'entity-wasm';
import { Stage, Turret, world } from './components.js';
import { spawnShip } from './ships.js';
import { stageId } from './stage.js';

const ships = world.query(ofType('ship')).includeDisabled();
const turrets = world.query(Turret).includeDisabled();

/** Makes what a game needs and lacks: at the start, and after the inspector has destroyed something. */
export function mend(): void {
  if (!world.isAlive(stageId())) {
    world.destroyAll();
    world.spawn(Stage);
  }
  if (ships.count === 0) spawnShip();
  world.destroyMany(turrets.ids().filter((id) => world.parentOf(id) === null));
}
