// Bodies that use the world, each against the same kernel written as a chain.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, f32, ref, u8 } from 'entity-wasm';
import * as chain from 'entity-wasm/kernel';
import { Add, Break, Continue, Destroy, float, If, Loop, Remove, resource, Spawn, While } from 'entity-wasm/kernel';
import {
  count,
  entityId,
  grid,
  highest,
  kernel,
  lowest,
  pack,
  parentId,
  random,
  sum,
  table,
  vec2,
} from 'entity-wasm/systems';
import { Dice, seedsOf } from '../support/dice.js';
import { Frozen, Health, Position, smallWorld, Velocity } from '../support/helpers.js';

const Unit = defineComponent('Unit', { team: u8(), speed: f32(1), score: 0, isAngry: false, target: ref() });
const Rules = defineComponent('Rules', { damage: 3, isWar: true });
const Spark = defineComponent('Spark', { owner: ref(), heat: 0, isBig: false });
const FRAMES = 3;

/** Units with targets, parents and components that some lack. Some targets have died. */
function sceneOf(seed, makeGrid) {
  const dice = new Dice(seed);
  const world = smallWorld();
  const somewhere = () => ({ x: dice.between(-20, 20), y: dice.between(-20, 20) });
  const ids = Array.from({ length: 30 + dice.below(70) }, () => {
    const unit = Unit.with({ team: dice.below(3), speed: dice.between(0, 4), isAngry: dice.oneIn(2) });
    return world.spawn(Position.with(somewhere()), unit);
  });
  for (const [i, id] of ids.entries()) {
    if (!dice.oneIn(4)) world.add(id, Health.with({ hp: dice.below(12) }));
    if (!dice.oneIn(3)) world.add(id, Velocity.with(somewhere()));
    if (!dice.oneIn(4)) world.get(id, Unit).target = dice.pick(ids);
    if (i > 0 && dice.oneIn(2)) world.setParent(id, ids[dice.below(i)]);
  }
  for (const id of ids.filter(() => dice.oneIn(12))) world.destroy(id);
  if (seed % 3 > 0) world.setResource(Rules.with({ damage: seed, isWar: seed % 3 === 1 }));
  const units = world.query(Position, Unit);
  const fog = table(world, new Uint8Array(16));
  return { world, units, crowd: makeGrid(units), fog, heat: new Float64Array(8), out: new Float64Array(1000) };
}

const plainGrid = (units) =>
  grid(units, { cell: 8 }, (p, unit) => {
    'use kernel';
    return { at: vec2(p), radius: unit.team === 0 ? 2 : 0.5 };
  });
const chainGrid = (units) =>
  chain.grid(units, { cell: 8 }, (p, unit) => ({ at: chain.vec2(p), radius: unit.team.equal(0).select(2, 0.5) }));

/** Each case makes a plain kernel and a chain's from a scene. */
const CASES = {
  'reading a target that may be missing, dead or without the component': [
    ({ world, units }) =>
      kernel(units, { dt: 0.5 }, ({ dt }, p, unit) => {
        'use kernel';
        const goal = world.get(unit.target, Position);
        unit.score += world.get(unit.target, Health)?.hp ?? -1;
        if (!goal || unit.target === entityId()) return;
        vec2(p)
          .add(
            vec2(goal)
              .sub(p)
              .normalize()
              .mul(unit.speed * dt),
          )
          .copyTo(p);
      }),
    ({ units }) =>
      chain.kernel(units, { dt: 0.5 }, ({ dt }, p, { target, score, speed }) => {
        score.addAssign(target.has(Health).select(target.get(Health).hp, -1));
        If(target.has(Position).and(target.notEqual(chain.entityId)), () => {
          chain.vec2(p).addAssign(chain.vec2(target.get(Position)).sub(chain.vec2(p)).normalize().mul(speed.mul(dt)));
        });
      }),
  ],
  'has, isAlive, and an id chosen by ??, ?: and ||': [
    ({ world, units }) =>
      kernel(units, {}, (_, _p, unit) => {
        'use kernel';
        unit.isAngry = world.isAlive(unit.target) && !world.has(unit.target, Health, Velocity);
        const next = world.get(unit.target, Unit)?.target ?? entityId();
        unit.target = unit.team === 0 ? null : (unit.team === 1 && parentId()) || next;
      }),
    ({ units }) =>
      chain.kernel(units, {}, (_, _p, { target, isAngry, team }) => {
        isAngry.assign(target.exists().and(target.has(Health).and(target.has(Velocity)).not()));
        const theirs = target.get(Unit).target;
        const next = theirs.exists().select(theirs, chain.entityId);
        const chosen = team.equal(1).and(chain.parentId.exists()).select(chain.parentId, next);
        target.assign(team.equal(0).select(chain.noEntity, chosen));
      }),
  ],
  'following refs in a loop': [
    ({ world, units }) =>
      kernel(units, {}, (_, _p, unit) => {
        'use kernel';
        let at = unit.target;
        for (let hops = 0; at !== null && hops < 6; hops++) {
          const other = world.get(at, Unit);
          if (other?.isAngry) break;
          unit.score += at;
          at = other?.target ?? null;
        }
        unit.target = at;
      }),
    ({ units }) =>
      chain.kernel(units, {}, (_, _p, { target, score }) => {
        const at = target.toVar();
        Loop(6, () => {
          If(at.exists().not().or(at.get(Unit).isAngry), () => Break());
          score.addAssign(at.toNumber());
          at.assign(at.get(Unit).target);
        });
        target.assign(at);
      }),
  ],
  'parents first': [
    ({ world, units }) =>
      kernel(units, {}, (_, _p, unit) => {
        'use kernel';
        const above = world.get(parentId(), Unit);
        unit.score = unit.team + (above ? above.score * 2 : 0.5);
        unit.target = world.parentOf(entityId());
      }),
    ({ units }) =>
      chain.kernel(units, {}, (_, _p, { score, team, target }) => {
        score.assign(team.add(chain.parentId.has(Unit).select(chain.parentId.get(Unit).score.mul(2), 0.5)));
        target.assign(chain.parentId);
      }),
  ],
  'a resource, and deferred writes that accumulate': [
    ({ world, units }) =>
      kernel(units, {}, (_, p, unit) => {
        'use kernel';
        const rules = world.getResource(Rules) ?? { damage: 3, isWar: true };
        const health = world.get(unit.target, Health);
        if (health && rules.isWar) health.hp -= rules.damage;
        else if (health) health.hp++;
        const velocity = world.get(unit.target, Velocity);
        if (velocity === null) return;
        velocity.x = velocity.x + p.x;
        velocity.y = Math.max(velocity.y, p.y);
      }),
    ({ units }) =>
      chain.kernel(units, {}, (_, p, { target }) => {
        const { hp } = target.edit(Health);
        If(resource(Rules).isWar, () => hp.subAssign(resource(Rules).damage)).Else(() => hp.addAssign(1));
        target.edit(Velocity).x.addAssign(p.x);
        target.edit(Velocity).y.maxAssign(p.y);
      }),
  ],
  'writes to a table and to a captured array': [
    ({ units, fog, heat }) =>
      kernel(units, {}, (_, p, unit) => {
        'use kernel';
        unit.score = heat[unit.team] + fog[3] + 1;
        for (let i = 0; i < unit.speed; i++) {
          if (i === 1) continue;
          fog[Math.floor(p.x) + i] |= 1 << unit.team;
        }
        heat[Math.floor(p.y)] += unit.speed;
      }),
    ({ units, fog, heat }) =>
      chain.kernel(units, { fog, heat }, (u, p, { score, team, speed }) => {
        score.assign(u.heat.element(team).add(u.fog.element(3)).add(1));
        Loop(speed, ({ i }) => {
          If(i.equal(1), () => Continue());
          u.fog.element(p.x.floor().add(i)).bitOrAssign(float(1).shiftLeft(team));
        });
        u.heat.element(p.y.floor()).addAssign(speed);
      }),
  ],
  commands: [
    ({ world, units }) =>
      kernel(units, {}, (_, p, unit) => {
        'use kernel';
        for (let heat = 0; heat < unit.team; heat++) {
          world.spawn(Spark.with({ owner: entityId(), heat, isBig: p.x > 0 }), Position.with(vec2(p).mul(2)), Frozen);
        }
        if (unit.target === null) return;
        switch (unit.team) {
          case 0:
            world.add(unit.target, Health.with({ hp: unit.speed }), Frozen);
            break;
          case 1:
            world.remove(unit.target, Velocity);
            break;
          default:
            if (unit.isAngry) world.destroy(unit.target);
        }
      }),
    ({ units }) =>
      chain.kernel(units, {}, (_, p, { team, target, speed, isAngry }) => {
        Loop(team, ({ i }) => {
          const spark = { owner: chain.entityId, heat: i, isBig: p.x.greaterThan(0) };
          Spawn([Spark, spark], [Position, chain.vec2(p).mul(2)], Frozen);
        });
        If(team.equal(0), () => Add(target, [Health, { hp: speed }], Frozen))
          .ElseIf(team.equal(1), () => Remove(target, Velocity))
          .ElseIf(isAngry, () => Destroy(target));
      }),
  ],
  'near, with a return, a sum and a write to the neighbour': [
    ({ world, units, crowd }) =>
      kernel(units, { reach: 5 }, ({ reach }, p, unit) => {
        'use kernel';
        let push = vec2(0);
        let enemies = 0;
        crowd.near(p, reach, (id, there, other) => {
          if (other.team === unit.team) return;
          push = push.add(vec2(p).sub(there));
          enemies++;
          const health = world.get(id, Health);
          if (health) health.hp -= 1;
        });
        unit.score = enemies;
        vec2(p).add(push.mul(0.125)).copyTo(p);
      }),
    ({ units, crowd }) =>
      chain.kernel(units, { reach: 5 }, ({ reach }, p, unit) => {
        const [push, enemies] = [chain.vec2(0).toVar(), float(0).toVar()];
        crowd.near(chain.vec2(p), reach, (id, there, other) => {
          If(other.team.notEqual(unit.team), () => {
            push.addAssign(chain.vec2(p).sub(chain.vec2(there)));
            enemies.addAssign(1);
            id.edit(Health).hp.subAssign(1);
          });
        });
        unit.score.assign(enemies);
        chain.vec2(p).addAssign(push.mul(0.125));
      }),
  ],
  'near, keeping the best neighbour in variables': [
    ({ units, crowd }) =>
      kernel(units, {}, (_, p, unit) => {
        'use kernel';
        let best = null;
        let most = -1;
        crowd.near({ x: p.x + 1, y: p.y }, 6, (id, _there, { speed }) => {
          if (speed > most) [best, most] = [id, speed];
        });
        unit.target = best;
      }),
    ({ units, crowd }) =>
      chain.kernel(units, {}, (_, p, unit) => {
        const [best, most] = [chain.noEntity.toVar(), float(-1).toVar()];
        crowd.near(chain.vec2(p.x.add(1), p.y), 6, (id, _there, { speed }) => {
          If(speed.greaterThan(most), () => {
            best.assign(id);
            most.assign(speed);
          });
        });
        unit.target.assign(best);
      }),
  ],
  'nearest, with and without a reach and a test': [
    ({ world, units, crowd }) =>
      kernel(units, {}, (_, p, unit) => {
        'use kernel';
        unit.target ??= crowd.nearest(p, 4, (id, _there, other) => {
          if (other.team === unit.team) return false;
          return world.get(id, Health)?.hp;
        });
        unit.score = crowd.nearest(vec2(p).negate()) ?? -1;
      }),
    ({ units, crowd }) =>
      chain.kernel(units, {}, (_, p, { target, team, score }) => {
        const isPrey = (id, _there, other) =>
          other.team.notEqual(team).and(id.has(Health)).and(id.get(Health).hp.notEqual(0));
        If(target.exists().not(), () => target.assign(crowd.nearest(chain.vec2(p), 4, isPrey)));
        score.assign(crowd.nearest(chain.vec2(p).negate()).toNumber());
      }),
  ],
  raycast: [
    ({ units, crowd }) =>
      kernel(units, {}, (_, p, unit) => {
        'use kernel';
        const hit = crowd.raycast(p, vec2(p).add(7), { radius: 0.5, where: (_id, _there, other) => other.isAngry });
        unit.target = hit?.id ?? null;
        if (hit) unit.speed = hit.distance;
        return crowd.raycast(p, { x: 0, y: 0 }) === null;
      }),
    ({ units, crowd }) =>
      chain.kernel(units, {}, (_, p, { target, speed }) => {
        const where = (_id, _there, other) => other.isAngry;
        const hit = crowd.raycast(chain.vec2(p), chain.vec2(p).add(7), { radius: 0.5, where });
        target.assign(hit.id);
        If(hit.id.exists(), () => speed.assign(hit.distance));
        return crowd.raycast(chain.vec2(p), chain.vec2(0)).id.exists().not();
      }),
  ],
  'totals, lists and random numbers': [
    ({ units }) =>
      kernel(units, { frame: 0 }, ({ frame }, p, unit) => {
        'use kernel';
        p.x += random(frame) - 0.5;
        let far = Math.abs(p.y);
        while (far > 3) far /= 2;
        const left = p.x < 0;
        return { left, angry: count(unit.isAngry), all: sum(far), least: lowest(p.x), most: highest(unit.team) };
      }),
    ({ units }) =>
      chain.kernel(units, { frame: 0 }, ({ frame }, p, { isAngry, team }) => {
        p.x.addAssign(chain.random(frame).sub(0.5));
        const far = p.y.abs().toVar();
        While(
          () => far.greaterThan(3),
          () => far.divAssign(2),
        );
        return {
          left: p.x.lessThan(0),
          angry: isAngry.count(),
          all: far.sum(),
          least: p.x.lowest(),
          most: team.highest(),
        };
      }),
  ],
  'a pack of numbers, vectors, booleans and ids': [
    ({ units, out }) =>
      pack(units, { zoom: 1.5 }, ({ zoom }, p, unit) => {
        'use kernel';
        if (unit.team === 0) return [vec2(0), false, [null, 0]];
        return [vec2(p).mul(zoom), unit.isAngry, [unit.target, entityId()]];
      }).bind(null, out),
    ({ units, out }) =>
      chain
        .pack(units, { zoom: 1.5 }, ({ zoom }, p, { team, isAngry, target }) => {
          const isShown = team.notEqual(0);
          const ids = [target, chain.entityId].map((id) => isShown.select(id, chain.noEntity));
          return [isShown.select(chain.vec2(p).mul(zoom), chain.vec2(0)), isShown.and(isAngry), ids];
        })
        .bind(null, out),
  ],
  'a pack with where and sortBy': [
    ({ world, units, out }) =>
      pack(units, {}, (_, p, unit) => {
        'use kernel';
        return { values: [entityId(), p.x], where: world.has(unit.target, Health), sortBy: -p.y };
      }).bind(null, out),
    ({ units, out }) =>
      chain
        .pack(units, {}, (_, p, { target }) => {
          return { values: [chain.entityId, p.x], where: target.has(Health), sortBy: p.y.negate() };
        })
        .bind(null, out),
  ],
};

/** All that a kernel's calls gave and changed. */
function historyOf(make, scene) {
  const { world, crowd, fog, heat, out } = scene;
  const run = make(scene);
  const before = world.checksum();
  const frames = Array.from({ length: FRAMES }, () => {
    crowd.update();
    return { result: run(), checksum: world.checksum(), arrays: [fog.read(), heat.slice(), out.slice()] };
  });
  assert.ok(frames[0].checksum !== before || frames[0].result > 0, 'the kernel did nothing');
  return frames;
}

for (const [name, [plain, chained]] of Object.entries(CASES)) {
  test(`a plain body does what its chain does: ${name}`, () => {
    for (const seed of seedsOf(4)) {
      // Either kind of kernel searches either kind of grid.
      const [first, second] = seed % 2 ? [plainGrid, chainGrid] : [chainGrid, plainGrid];
      assert.deepEqual(historyOf(plain, sceneOf(seed, first)), historyOf(chained, sceneOf(seed, second)));
    }
  });
}
