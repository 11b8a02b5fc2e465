// The simulation, with no browser and no three.js in it. Lengths are in metres and times in seconds.
import { defineComponent, f32, World } from 'entity-wasm';
import { float, grid, kernel, type NumberNode, random, vec3 } from 'entity-wasm/kernel';

/** Half the depth of the water. It is shallow, so that the boids cannot pass far in front of the predator or behind it. */
const DEPTH = 20;
const SIGHT = 3.4;
const FEAR_REACH = 26;
const CRUISING_SPEED = 13;

// How strongly each urge steers a boid.
const SEPARATION = 70;
const ALIGNMENT = 3.5;
const COHESION = 6;
const CURRENT = 10;
const FLIGHT = 170;
const SHORE = 200;

const xyz = { x: f32(), y: f32(), z: f32() };
const Position = defineComponent('Position', xyz);
export const Velocity = defineComponent('Velocity', xyz);
const Boid = defineComponent('Boid', { fear: f32() });
const Predator = defineComponent('Predator', {});
/** How long a step takes. It is local because each machine has its own. */
export const Timing = defineComponent('Timing', { milliseconds: 0 }, { local: true });

export const world = new World();
export const boids = world.query(Position, Velocity, Boid);
export const predators = world.query(Position, Velocity, Predator);
world.spawn(Position, Velocity.with({ x: CRUISING_SPEED }), Predator);
world.setResource(Timing);

/** What the page tells the kernels. It is one object, reused, so that a frame makes no garbage. */
export const input = { dt: 0, time: 0, halfWidth: 1, halfHeight: 1, targetX: 0, targetY: 0 };

const neighbours = grid(boids, { cell: SIGHT }, (p) => ({ at: vec3(p) }));
const threats = grid(predators, { cell: FEAR_REACH }, (p) => ({ at: vec3(p) }));

const scatter = kernel(boids, input, ({ time, halfWidth, halfHeight }, p, v) => {
  const anywhere = () => vec3(random(time), random(time), random(time)).sub(0.5).normalize();
  // The cube root fills a ball evenly.
  const inBall = anywhere().mul(random(time).pow(1 / 3));
  vec3(p).assign(inBall.mul(vec3(halfWidth, halfHeight, DEPTH)));
  // A shared swirl gets the schools going sooner.
  const swirl = vec3(p.y.negate(), p.x, 0).normalize();
  vec3(v).assign(swirl.add(anywhere()).mul(CRUISING_SPEED));
});

const swim = kernel(boids, input, ({ dt, time, halfWidth, halfHeight }, p, v, { fear }) => {
  const [position, velocity] = [vec3(p), vec3(v)];

  const [push, toCentre, toMatch] = [vec3(0).toVar(), vec3(0).toVar(), vec3(0).toVar()];
  const seen = float(0).toVar();
  neighbours.near(position, SIGHT, (_, theirPosition, theirVelocity) => {
    const offset = vec3(theirPosition).sub(position);
    push.subAssign(offset.div(offset.lengthSq().mul(offset.lengthSq()).add(0.5)));
    toCentre.addAssign(offset);
    toMatch.addAssign(vec3(theirVelocity).sub(velocity));
    seen.addAssign(1);
  });
  // Separation is a sum and cohesion a mean, so a crowd pushes out harder than it pulls in. That keeps the number of
  // neighbours, and so the cost, in bounds.
  const force = push.mul(SEPARATION).toVar();
  force.addAssign(toCentre.mul(COHESION).add(toMatch.mul(ALIGNMENT)).div(seen.max(1)));

  fear.mulAssign(dt.mul(-1.2).exp());
  threats.near(position, FEAR_REACH, (_, predator) => {
    const away = position.sub(vec3(predator));
    const closeness = float(1).sub(away.length().div(FEAR_REACH));
    force.addAssign(away.normalize().mul(closeness.mul(FLIGHT)));
    fear.assign(fear.max(closeness.mul(2.5).min(1)));
  });

  // A changing current keeps the flock from settling into one ring, or hiding from the predator at the back.
  const wave = (along: NumberNode) => along.mul(0.06).add(time.mul(0.3)).sin();
  force.addAssign(vec3(wave(p.y), wave(p.x), wave(p.x.add(p.y)).sub(p.z.div(DEPTH / 2))).mul(CURRENT));

  // The water is an ellipsoid, in which this is less than 1 long.
  const outward = position.div(vec3(halfWidth, halfHeight, DEPTH));
  force.subAssign(outward.normalize().mul(outward.length().sub(0.9).max(0).mul(SHORE)));

  const speed = fear.mul(1.3).add(1).mul(CRUISING_SPEED);
  velocity.assign(velocity.add(force.mul(dt)).normalize().mul(speed));
  position.addAssign(velocity.mul(dt));
});

const hunt = kernel(predators, input, ({ dt, targetX, targetY }, p, v) => {
  const wanted = vec3(targetX, targetY, 0).sub(vec3(p)).mul(3);
  const velocity = vec3(v).lerp(wanted, dt.mul(5));
  // It never stops, so it circles a target that is still.
  vec3(v).assign(velocity.normalize().mul(velocity.length().clamp(CRUISING_SPEED, 120)));
  vec3(p).addAssign(vec3(v).mul(dt));
});

export function setCount(count: number): void {
  if (count > boids.count) scatter(input, world.spawnMany(count - boids.count, Position, Velocity, Boid));
  else world.destroyMany(boids.ids().subarray(count));
}

export function step(dt: number): void {
  input.dt = dt;
  input.time += dt;
  hunt(input);
  neighbours.update();
  threats.update();
  swim(input);
}
