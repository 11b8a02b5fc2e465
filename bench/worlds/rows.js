import { rival, row, unreleased } from '../row.js';
import { smallAndLarge } from '../sizes.js';

const againstOwn = (label, name, rivalEntry, target) =>
  smallAndLarge(label, name, [rival('entity-wasm', rivalEntry)], { target });

const onAMillion = (label, name, rivalEntry) =>
  row(`${label}, 1,000,000 entities`, `${name}_1m`, name, [rival('entity-wasm', rivalEntry)], { large: true });

export default [
  ...smallAndLarge('checksum of a plain world, against a hash of the arrays', 'checksum', ['javascript']),
  ...smallAndLarge('checksum of a rich world, against a hash of its JSON', 'checksum_rich', ['javascript']),
  ...smallAndLarge('diff of two plain worlds, against a comparison of the arrays', 'diff', ['javascript']),
  ...unreleased(
    ...smallAndLarge(
      'checksum of a snapshot, against that of its world',
      'checksum',
      [rival('entity-wasm', 'checksum')],
      { entry: 'checksum_of_snapshot' },
    ),
    ...smallAndLarge(
      'diff of a snapshot and a world, against that of two worlds',
      'diff',
      [rival('entity-wasm', 'diff')],
      { entry: 'diff_with_snapshot' },
    ),
  ),
  ...smallAndLarge('snapshot + restore a rich world, against structuredClone', 'rollback_rich', ['javascript']),
  ...againstOwn('save a plain world, against JSON.stringify', 'save_plain', 'stringify_plain', 0.5),
  onAMillion('save a plain world, against JSON.stringify', 'save_plain', 'stringify_plain'),
  ...againstOwn('save a rich world, against JSON.stringify', 'save_rich', 'stringify_rich'),
  ...againstOwn('save only a tenth, against JSON.stringify', 'save_tenth', 'stringify_tenth'),
  ...againstOwn('load a plain world, against JSON.parse', 'load_plain', 'parse_plain', 0.5),
  onAMillion('load a plain world, against JSON.parse', 'load_plain', 'parse_plain'),
  ...againstOwn('load a rich world, against JSON.parse', 'load_rich', 'parse_rich'),
  ...againstOwn('load with merge, against JSON.parse', 'merge', 'parse_plain'),
  ...againstOwn('redefine with another field, against save + load', 'redefine', 'redefine_by_save'),
  ...smallAndLarge('clear', 'clear', ['bitecs']),
  ...smallAndLarge('destroyAll', 'destroy_all', ['bitecs']),
];
