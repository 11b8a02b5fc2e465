// What the bitecs sides share: flat components, and a counting-sort grid with known bounds.
//
// A side's arrays and rules are constants of its closures, and a process makes only one side, so V8 compiles them in.
import { addComponent, addEntity } from 'bitecs';

export const floats = (capacity, ...fields) =>
  Object.fromEntries(fields.map((field) => [field, new Float32Array(capacity)]));

export function spawn(world, components) {
  const entity = addEntity(world);
  for (let i = 0; i < components.length; i++) addComponent(world, entity, components[i]);
  return entity;
}

/** Spawns an entity for each record. `columns` has the array for each of a record's keys. */
export function spawnAll(world, components, columns, records) {
  return records.map((record) => {
    const entity = spawn(world, components);
    for (const [key, column] of Object.entries(columns)) column[entity] = record[key];
    return entity;
  });
}

/** Turns each cell's count into its end. Placing its entities from the back then leaves its start. */
export function accumulate(starts) {
  for (let cell = 0, sum = 0; cell < starts.length; cell++) {
    sum += starts[cell];
    starts[cell] = sum;
  }
}

/**
 * A grid over the square from `low` to `high`; whatever is outside counts as at its edge. After `update`, the entities
 * of a cell are at `starts[cell]` up to `starts[cell + 1]` in `sorted`, so cells that are side by side make one range.
 * A border of empty cells saves the loops from testing for an edge.
 */
export function planeGrid(low, high, cellSize, capacity) {
  const last = Math.ceil((high - low) / cellSize);
  const width = last + 2;
  const scale = 1 / cellSize;
  const starts = new Int32Array(width * width + 1);
  const cells = new Int32Array(capacity);
  const sorted = { entity: new Int32Array(capacity), cell: new Int32Array(capacity), ...floats(capacity, 'x', 'y') };
  const { entity: sortedEntity, cell: sortedCell, x: sortedX, y: sortedY } = sorted;
  const lineOf = (coordinate) => Math.max(1, Math.min(last, (((coordinate - low) * scale) | 0) + 1));

  function update(entities, x, y) {
    starts.fill(0);
    for (let k = 0; k < entities.length; k++) {
      const entity = entities[k];
      const cell = lineOf(y[entity]) * width + lineOf(x[entity]);
      cells[k] = cell;
      starts[cell]++;
    }
    accumulate(starts);
    for (let k = 0; k < entities.length; k++) {
      const entity = entities[k];
      const at = --starts[cells[k]];
      sortedEntity[at] = entity;
      sortedCell[at] = cells[k];
      sortedX[at] = x[entity];
      sortedY[at] = y[entity];
    }
  }

  return { width, starts, sorted, lineOf, update };
}
