// The rows of each table. A row compares one of our entries with the fastest of its rivals.
const PEERS = ['bitecs', 'koota', 'miniplex', 'piecs', 'wolf-ecs'];

/** A rival is a library, running `rivalEntry`. `target` is the least speed-up that the project aims for. */
const row = (label, workload, entry, rivals, rivalEntry, target) => ({
  label,
  workload,
  entry,
  rivals,
  rivalEntry,
  target,
});
const againstMap = (label, name, target) => row(label, name, name, ['map'], name, target);
const publicCase = (name) => row(`${name}, a step`, name, name, PEERS, name);
const againstOwn = (label, workload, entry, rivalEntry, target) =>
  row(label, workload, entry, ['entity-wasm'], rivalEntry, target);
const alone = (label, workload, entry) => row(label, workload, entry, []);
const bySize = (make) => [make('100,000', '100k'), make('1,000,000', '1m')];

export const SUITES = {
  entity: [
    againstMap('get, 500 alive', 'get_500', 3),
    againstMap('get, 10,000 alive', 'get_10k', 3),
    againstMap('remove + create, 500 alive', 'turnover_500', 2),
    againstMap('remove + create, 10,000 alive', 'turnover_10k', 2),
    againstMap('remove + create, 500 lapping 50,000', 'turnover_lapping', 2),
    againstMap('remove + create at random, 500 alive', 'random_turnover_500'),
    againstMap('remove + create at random, 10,000 alive', 'random_turnover_10k'),
    againstMap('remove + create new objects of eight shapes, 500 alive', 'mixed_turnover_500'),
    againstMap('remove + create new objects of eight shapes, 10,000 alive', 'mixed_turnover_10k'),
  ],
  race: [
    row('move by kernel', 'move', 'move', PEERS, 'move', 3),
    row('move by kernel, churned', 'move_churned', 'move', PEERS, 'move', 8),
    row('move by chunks', 'move', 'move_by_chunks', PEERS, 'move'),
    row('move by chunks, churned', 'move_churned', 'move_by_chunks', PEERS, 'move', 1.5),
    row(
      'move by each, churned, against updateEach',
      'move_churned',
      'move_by_callback',
      ['koota'],
      'move_by_callback',
      4,
    ),
    row('move by kernel, against a memory copy', 'move', 'move', ['memory-copy'], 'move'),
    row('add + remove a tag, against bitecs', 'toggle', 'toggle', ['bitecs'], 'toggle', 10),
    row('add + remove a tag', 'toggle', 'toggle', PEERS, 'toggle'),
    row('addAll + removeAll', 'toggle', 'toggle_in_bulk', PEERS, 'toggle', 5),
    row('destroy + spawn, against bitecs', 'respawn', 'respawn', ['bitecs'], 'respawn', 10),
    row('destroy + spawn', 'respawn', 'respawn', PEERS, 'respawn'),
    row('destroyMany + spawnMany', 'respawn', 'respawn_in_bulk', PEERS, 'respawn', 1),
    row('bullet frame', 'frame', 'frame', PEERS, 'frame', 3),
    row('bullet frame, one spawn call each', 'frame', 'frame_by_spawn', PEERS, 'frame'),
    ...['packed_5', 'simple_iter', 'frag_iter', 'entity_cycle', 'add_remove'].map(publicCase),
  ],
  state: [
    ...bySize((size, key) => alone(`add + destroy + spawn in order, ${size}`, `calls_${key}`, 'churn_in_order')),
    ...bySize((size, key) => alone(`add + destroy + spawn at random, ${size}`, `calls_${key}`, 'churn_at_random')),
    ...bySize((size, key) => alone(`a whole each() over 10 matches, ${size}`, `rare_${key}`, 'rare_query')),
    ...bySize((size, key) => againstOwn(`save, ${size}`, `whole_${key}`, 'save', 'stringify', key === '100k' && 1 / 4)),
    ...bySize((size, key) => againstOwn(`load, ${size}`, `whole_${key}`, 'load', 'parse', key === '100k' && 1 / 4)),
    againstOwn('snapshot + restore, 100,000', 'whole_100k', 'rollback', 'two_copies', 1 / 3),
  ],
};
