import { test } from 'node:test';
import { defineComponent, f32, ref } from 'entity-wasm';
import { Add, Destroy, entityId, grid, If, kernel, pack, Remove, Spawn, vec2, vec3 } from 'entity-wasm/kernel';
import {
  Cargo,
  Frozen,
  Position,
  refuses,
  refusesCalls,
  refusesEach,
  refusesUnchanged,
  smallWorld,
  tags,
} from '../support/helpers.js';

const Ship = defineComponent('Ship', { x: f32(), y: f32(), on: false, to: ref() });
const Model = defineComponent('Model', { mesh: () => null, at: { x: f32(), y: f32() } });
const world = smallWorld();
world.spawn(Ship);
const query = world.query(Ship);
const make = (body) => kernel(query, {}, (_, ship) => body(ship));

const COMMANDS = [
  [() => Spawn(Frozen), /Spawn/],
  [() => Add(entityId, Frozen), /Add/],
  [() => Remove(entityId, Frozen), /Remove/],
  [() => Destroy(entityId), /Destroy/],
];

test("a command is only for a kernel's body, and not for a search's test", () => {
  const crowd = grid(query, { cell: 1 }, (s) => ({ at: vec2(s) }));
  refusesCalls(COMMANDS);
  refusesEach((command) => pack(query, {}, (_, s) => command() ?? [s.x]), COMMANDS);
  refusesEach((command) => grid(query, { cell: 1 }, (s) => command() ?? { at: vec2(s) }), COMMANDS);
  refusesEach((command) => make((s) => s.to.assign(crowd.nearest(vec2(s), 1, () => command() ?? true))), COMMANDS);
});

test('what is no part is refused, with the forms that are', () => {
  refusesEach(make, [
    [(s) => Spawn(Position, { x: s.x }), /Spawn.*\[Component, values\]/],
    [() => Spawn(undefined), /Spawn.*undefined/],
    [(s) => Spawn(s), /Spawn.*part/],
    [() => Spawn([Position, Frozen]), /\.\.\.parts/],
    [() => Spawn([Position]), /pair/],
    [(s) => Spawn([Position.with({}), { x: s.x }]), /without \.with/],
    [() => Spawn([Position, 3]), /Position.*3/],
    [(s) => Spawn(Position.with({ x: s.x })), /Position\.x.*\[Position, /],
    [(s) => Spawn(Position.with(vec2(s))), /Position\.x.*\[Position, /],
    [() => Spawn(...tags(1025)), /Spawn.*1024/],
  ]);
});

test('a value that its field cannot take is refused, and the error names the field', () => {
  refusesEach(make, [
    [(s) => Spawn([Position, { z: s.x }]), /Position.*"z"/],
    [(s) => Spawn([Position, vec3(s.x)]), /Position.*"z"/],
    [(s) => Spawn([Frozen, vec2(s)]), /Frozen.*"x"/],
    [(s) => Spawn([Position, s.x]), /Position.*vector/],
    [(s) => Spawn([Model, { at: s.x }]), /Model\.at.*vector/],
    [(s) => Spawn([Position, { x: vec2(s) }]), /Position\.x.*vector/],
    [(s) => Spawn([Position, { x: s.to }]), /Position\.x.*toNumber/],
    [(s) => Spawn([Position, { x: s.x.sum() }]), /Position\.x.*total/],
    [() => Spawn([Position, { x: 'left' }]), /Position\.x/],
    [(s) => Spawn([Ship, { on: s.x }]), /Ship\.on.*notEqual/],
    [(s) => Spawn([Ship, { on: s.to }]), /Ship\.on.*exists/],
    [(s) => Spawn([Ship, { to: s.x }]), /Ship\.to.*entityId/],
    [(s) => Add(entityId, [Cargo, { any: s.x }]), /Add.*Cargo\.any.*constant/],
    [(s) => Spawn([Cargo, { items: [s.x] }]), /Cargo\.items/],
    [(s) => Spawn([Model, { mesh: s.x }]), /Model\.mesh.*constant/],
    [(s) => Spawn(Model.with({ mesh: s.x })), /Model\.mesh.*constant/],
  ]);
});

test('a command takes one id node, and Remove one component', () => {
  refusesEach(make, [
    [() => Destroy(1), /Destroy.*ref\(\)/],
    [() => Destroy(), /Destroy.*entityId/],
    [(s) => Destroy(s.x), /Destroy.*id node/],
    [(s) => Destroy(entityId, s.to), /Destroy.*one argument/],
    [() => Add(Frozen), /Add.*id node/],
    [() => Remove(entityId), /Remove.*component/],
    [() => Remove(entityId, Position.with({})), /Remove.*without \.with/],
    [() => Remove(entityId, Position, Frozen), /Remove.*2 arguments/],
  ]);
});

test('a node from a branch that has ended is refused', () => {
  const leak = (s) => {
    let inner;
    If(s.on, () => {
      inner = s.x.add(1);
    });
    Spawn([Position, { x: inner }]);
  };
  refuses('INVALID_ARGUMENT', () => make(leak), /toVar/);
});

test('a component whose name is taken is refused when the kernel is made', () => {
  const Other = defineComponent('Ship', { size: 0 });
  for (const body of [() => Spawn(Other), () => Remove(entityId, Other)]) {
    refusesUnchanged(world, 'COMPONENT_NAME_CONFLICT', () => make(body), /Ship/);
  }
});

test("a world's own calls in a body are refused, with the command to use", () => {
  refusesEach(make, [
    [() => world.spawn(Frozen), /Spawn\(\)/],
    [() => world.add(1, Frozen), /Add\(\)/],
    [() => world.remove(1, Frozen), /Remove\(\)/],
    [() => world.destroy(1), /Destroy\(\)/],
    [() => world.disable(1), /Add\(id, Disabled\)/],
    [() => world.getResource(Position), /resource\(C\)/],
  ]);
});
