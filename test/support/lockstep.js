// Random frames for two peers. Both make the same changes, and the busy one also does things that must leave no trace.
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { drive, LOCAL } from './driver.js';
import { loopOrder } from './lists.js';
import { programs, Run } from './programs.js';

/** A kind has a bit for each component. The highest is for a wide one, of which few entities exhaust pinned memory. */
const WIDE = 128;
const partsOf = ({ components, Wide }, kind) => [...components.slice(0, 7), Wide].filter((_, bit) => (kind >> bit) & 1);

/** Spawns kinds in turn, often enough that some get pages of their own. */
function spawnCrowd(peer, { kinds, eighths }) {
  const { world, pageRows, locals } = peer;
  for (let i = 0; i < (eighths * pageRows) / 8; i++) {
    for (const kind of kinds) {
      const parts = [...partsOf(peer, kind), ...locals.slice(i % 3)];
      if (kind % 3 === 0) world.spawnObject(`type ${kind}`, {}, ...parts);
      else world.spawn(...parts);
    }
  }
}

const DISTRACTIONS = {
  rollback(peer, { kinds, eighths, discarded }) {
    const { api, world, components } = peer;
    const snapshot = world.snapshot();
    spawnCrowd(peer, { kinds: [...kinds.toReversed(), 33], eighths: 4 - eighths });
    new Run(drive(api, world, components)).finish(discarded);
    world.restore(snapshot);
  },
  refusedBatch(peer, { kinds: [kind] }) {
    const { world } = peer;
    const spawn = () => world.spawnMany(world.stats().reservedBytes / 512, ...partsOf(peer, kind | WIDE));
    let calls = 0;
    world.query().chunks(() => calls++ || assert.throws(spawn, { code: 'ECS.MEMORY_PINNED' }));
  },
  refusedObjects(peer, { kinds: [kind] }) {
    const { world, pageRows } = peer;
    const spawn = () => world.spawnObject(`type ${kind}`, Object.freeze({}), ...partsOf(peer, kind));
    for (let i = 0; i < pageRows / 4; i++) assert.throws(spawn, { code: 'ECS.INVALID_ARGUMENT' });
  },
  localComponents({ world, components, locals }, { eighths }) {
    world.query(components[eighths]).addAll(locals[0].with({ to: world.query().first() }));
    world.query(components[eighths + 1]).removeAll(locals[1]);
    world.setResource(locals[1]);
  },
  watcher({ api, world, components }) {
    api.watch(world.query(components[0])).poll();
  },
  questions({ api, world, components }) {
    for (const component of components.toReversed()) world.query(component, api.ofType('b')).ids();
    api.kernel(world.query(components[0]), {}, (_, { n }) => n.lessThan(1))();
    world.checksum();
    world.snapshot();
  },
};

const frame = fc.record({
  kinds: fc.array(fc.nat({ max: 2 * WIDE - 1 }), { minLength: 1, maxLength: 3 }),
  eighths: fc.nat({ max: 3 }),
  program: programs,
  discarded: programs,
  distractions: fc.shuffledSubarray(Object.keys(DISTRACTIONS)),
  watched: fc.boolean(),
});

export const frames = fc.array(frame, { minLength: 2, maxLength: 3 });

// The order of hooks follows the order of subscription, so a program's own hooks could notice others.
const withoutHooks = (program) =>
  program.filter(({ name }) => name !== 'hook').map((op) => ({ ...op, inner: withoutHooks(op.inner) }));

function watch({ world, components }) {
  const idle = () => {};
  return [
    world.onDestroy(idle),
    ...components.flatMap((each) => [world.onAdd(each, idle), world.onRemove(each, idle)]),
  ];
}

/** Returns, for each frame, all that its program saw and then the order and the checksum of the whole world. */
export function playFrames(peer, list, isBusy) {
  const { api, world, components } = peer;
  const everything = world.query().includeDisabled();
  return list.map((frame) => {
    for (const name of isBusy ? frame.distractions : []) DISTRACTIONS[name](peer, frame);
    // A rollback keeps what its discarded program did to the local component, and the next program could see that.
    everything.removeAll(components[LOCAL]);
    world.removeResource(components[LOCAL]);
    const stops = isBusy && frame.watched ? watch(peer) : [];
    spawnCrowd(peer, frame);
    const seen = new Run(drive(api, world, components)).finish(
      frame.watched ? withoutHooks(frame.program) : frame.program,
    );
    for (const stop of stops) stop();
    return [seen, loopOrder(everything), world.checksum()];
  });
}
