// Fits the example's simulation to the benchmark.
import { pack } from 'entity-wasm/systems';
import { Health, Position, Score, Serial, Shot, Sprite, Unit } from '../../../examples/siege/components.js';
import { FOG_SQUARE } from '../../../examples/siege/map.js';
import { RED } from '../../../examples/siege/rules.js';
import { createSiege } from '../../../examples/siege/simulation.js';
import { instanceIn, instanceKey, tableOf } from '../tables.js';
import { INSTANCE_FLOATS, NO_TARGET } from './workload.js';

export function siege({ size, capacity }) {
  const { world, systems, seen, isSeenBy } = createSiege(size);
  const instances = new Float32Array(INSTANCE_FLOATS * capacity);
  const draw = pack(world.query(Position, Sprite), {}, (_, p, { image, team }) => {
    'use kernel';
    return { values: [p.x, p.y, image, team], where: isSeenBy(RED, p), sortBy: p.y };
  });

  const serialOf = (id) => world.get(id, Serial)?.serial;
  const placeOf = (id) => [...Object.values(world.read(id, Position)), world.get(id, Sprite).team];

  function unitRow(id) {
    const { kind, wait, target } = world.get(id, Unit);
    return [...placeOf(id), kind, world.get(id, Health).hp, wait, serialOf(target) ?? NO_TARGET];
  }

  function isVisible(id) {
    const [column, row] = placeOf(id).map((coordinate) => Math.floor(coordinate / FOG_SQUARE));
    return seen[(row * size) / FOG_SQUARE + column] & (1 << RED);
  }

  function look() {
    const depthOf = (id) => world.get(id, Position).y;
    const drawn = [...world.query(Sprite)].filter(isVisible).sort((a, b) => depthOf(a) - depthOf(b));
    const spriteKey = (id) => instanceKey(world.get(id, Sprite).image, serialOf(id));
    const tables = {
      units: tableOf(world.query(Unit), serialOf, unitRow),
      shots: tableOf(world.query(Shot), serialOf, (id) => [...placeOf(id), ...Object.values(world.read(id, Shot))]),
      fog: tableOf(seen.keys(), Number, (square) => [seen[square]]),
      instances: tableOf(drawn, spriteKey, instanceIn(instances, INSTANCE_FLOATS)),
    };
    return { tables, totals: { kills: world.getResource(Score).kills } };
  }

  return { systems: { ...systems, instances: () => draw(instances) }, look };
}
