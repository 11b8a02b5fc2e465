// Our entries for a whole world, as a state and as a save.
import { load, save, World } from 'entity-wasm';
import { exportState, importState } from 'entity-wasm/net';
import { components, marked, moversIn } from '../state/movers.js';

const STATE = {
  write: (world) => exportState(world),
  read: (world, bytes) => importState(world, bytes, { components }),
  bytesOf: (bytes) => bytes.length,
};

const SAVE = {
  write: (world) => save(world),
  read: (world, text) => load(world, text, { components }),
  bytesOf: (text) => new TextEncoder().encode(text).length,
};

function digestOfWorld(world) {
  const { movers, sumOfX } = moversIn(world);
  return [movers.count, sumOfX()];
}

/** The digest is of another world, which reads what was last written. */
const writing = (format) => (workload) => {
  const [world, copy] = [new World(), new World()];
  const { populate, shift } = moversIn(world);
  const marks = marked(populate(workload.size));
  let written;
  return {
    step() {
      shift(marks, 1);
      written = format.write(world);
    },
    digest() {
      if (written) format.read(copy, written);
      return digestOfWorld(copy);
    },
    bytes: () => format.bytesOf(written),
  };
};

const reading = (format) => (workload) => {
  const world = new World();
  const { populate, shift } = moversIn(world);
  const ids = populate(workload.size);
  const written = [format.write(world)];
  shift(ids, 1);
  written.push(format.write(world));
  let steps = 0;
  return {
    step: () => format.read(world, written[steps++ % 2]),
    digest: () => digestOfWorld(world),
    bytes: () => format.bytesOf(written[(steps - 1) % 2]),
  };
};

export default { export_state: writing(STATE), import_state: reading(STATE), save: writing(SAVE), load: reading(SAVE) };
