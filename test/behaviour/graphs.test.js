// Data whose objects are shared or cyclic. Work is measured by counting reads, and cut short if it runs away.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, load, save, World } from 'entity-wasm';
import { pagesOf } from '../support/crowd.js';
import { Cargo, Frozen, holding } from '../support/helpers.js';

/** Makes nodes `{ n, links }`, and allows each one's links only a few reads in one `measure`. */
class Graph {
  nodes = [];
  #readsLeft = Infinity;

  constructor(count, linksOf) {
    const read = () => assert.ok(this.#readsLeft-- > 0, 'the work is not linear in the size of the graph');
    const counting = { get: (node, key) => (key === 'links' ? read() : undefined) ?? node[key] };
    for (let n = 0; n < count; n++) this.nodes.push(new Proxy({ n }, counting));
    for (const node of this.nodes) node.links = linksOf(node.n).map((n) => this.nodes[n]);
  }

  measure(action) {
    this.#readsLeft = 4 * this.nodes.length;
    try {
      return action();
    } finally {
      this.#readsLeft = Infinity;
    }
  }
}

const grid = (side) =>
  new Graph(side * side, (n) => {
    const across = [n - 1, n + 1].filter((other) => Math.floor(other / side) === Math.floor(n / side));
    return [...across, n - side, n + side].filter((other) => other >= 0 && other < side * side);
  });

/** Tiers of three skills, each of which lists the three of the tier before. */
const skills = (count) => new Graph(count, (n) => (n < 3 ? [] : [1, 2, 3].map((back) => n - (n % 3) - back)));

for (const side of [6, 100]) {
  for (const [where, spread] of [
    ['in one field', (cells) => [cells]],
    ['with a cell for each entity', (cells) => cells],
  ]) {
    test(`the checksum of a cyclic ${side} × ${side} grid ${where} is linear, and survives a restore`, () => {
      const graph = grid(side);
      const world = holding(...spread(graph.nodes));
      const checksum = graph.measure(() => world.checksum());
      const snapshot = graph.measure(() => world.snapshot());
      graph.nodes.at(-2).n = -1;
      assert.notEqual(world.checksum(), checksum);
      world.restore(snapshot);
      assert.equal(world.checksum(), checksum);
    });
  }
}

test('the checksum of a cyclic graph does not depend on storage order', () => {
  const [plain, mixed] = [new World(), new World()];
  plain.spawnMany(2500);
  for (let i = 0; i < 2500; i++) mixed.spawn(i % 2 ? Frozen : Cargo);
  mixed.query().removeAll(Frozen);
  const checksums = [plain, mixed].map((world) => {
    const graph = grid(50);
    const ids = world === plain ? world.entities() : world.entities().reverse();
    for (const id of ids) world.getOrAdd(id, Cargo).any = graph.nodes[id - 1];
    return graph.measure(() => world.checksum());
  });
  assert.notEqual(pagesOf(plain).flat().join(), pagesOf(mixed).flat().join());
  assert.equal(checksums[0], checksums[1]);
});

test('the checksum of a cyclic graph does not depend on the order in which its components were added', () => {
  const components = ['A', 'B', 'C'].map((name) => defineComponent(name, { any: null }));
  const checksums = [components, components.toReversed()].map((order) => {
    const [world, { nodes }] = [new World(), grid(2)];
    const id = world.spawn();
    for (const component of order) world.getOrAdd(id, component).any = nodes[components.indexOf(component)];
    return world.checksum();
  });
  assert.equal(checksums[0], checksums[1]);
});

test('the checksum of skills that list the tier before is linear', () => {
  for (const count of [39, 300]) {
    const graph = skills(count);
    const world = holding(graph.nodes, ...graph.nodes);
    const checksum = graph.measure(() => world.checksum());
    graph.nodes[0].n = -1;
    assert.notEqual(world.checksum(), checksum);
  }
});

test('shared data has another checksum than its copies, since a write to it has another effect', () => {
  const { nodes } = skills(12);
  const shared = [nodes, ...nodes];
  assert.notEqual(holding(...shared).checksum(), holding(...JSON.parse(JSON.stringify(shared))).checksum());
});

test('a save of 39 skills that list the tier before is linear', () => {
  const graph = skills(39);
  const world = holding(graph.nodes);
  assert.ok(graph.measure(() => save(world)).length < 39 * 200);
});

test('a large map of a few shared tiles, and a short tree of skills, are still shared after a load', () => {
  const tiles = ['grass', 'rock'].map((name) => ({
    name,
    cost: 1,
    walk: true,
    swim: false,
    light: 0,
    drops: ['dust'],
  }));
  const map = Array.from({ length: 360 }, (_, y) => Array.from({ length: 360 }, (_, x) => tiles[(x * y) % 2]));
  const world = holding(map, skills(18).nodes);
  const copy = new World();
  load(copy, save(world), { components: [Cargo] });
  assert.equal(copy.checksum(), world.checksum());
});
