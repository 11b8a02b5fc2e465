import { Entity } from 'entity-wasm';

interface Ship {
  eid?: number;
  hp: number;
}

const ship: Ship = { hp: 3 };
const id: number = Entity.create('ship', ship);
const untyped: Ship = Entity.get(id);
Entity.get(id).hp -= untyped.hp;
const typed: Ship | null = Entity.get<Ship>(id);
const there: boolean = Entity.has(id);
if (typed && there) Entity.remove(id);
Entity._registry.forEach((object, key) => {
  object.hp = key + Entity._registry.size + Entity.count;
});
Entity._nextId = 100;
Entity.clear();
