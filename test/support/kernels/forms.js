// The pieces of source text that random programs are made of.

import { words } from '../lists.js';
import { ARRAYS } from './scalars.js';

const ASSIGNMENTS = words('assign assign addAssign subAssign mulAssign divAssign minAssign maxAssign bitOrAssign');
const KINDS = Object.keys(ARRAYS);

// In a form, <type> is a node of that type, <type?> may also be a literal, and <size?> is a vector or a number.
// Any other <name> is one of the PHRASES.
const vectorForms = (type) => [
  ...words('add sub mul div min max mod rem bitAnd bitXor shiftRight').map((name) => `<${type}>.${name}(<${type}?>)`),
  ...words('negate abs normalize clamp trunc log2').map((name) => `<${type}>.${name}()`),
  ...words('clamp lerp mix smoothstep').map((name) => `<${type}>.${name}(<${type}?>, <${type}?>)`),
  `<condition>.select(<${type}>, <${type}>)`,
  `${type}(<number?>)`,
];
export const FORMS = {
  number: [
    ...words('add sub mul add sub mul div min max mod pow atan rem hypot').map((name) => `<number>.${name}(<number?>)`),
    ...words('bitAnd bitOr bitXor shiftLeft shiftRight shiftRightUnsigned imul').map(
      (name) => `<number>.${name}(<number?>)`,
    ),
    ...words('negate abs sqrt floor ceil round trunc fract sign clamp bitNot').map((name) => `<number>.${name}()`),
    ...words('sin cos tan asin acos exp log log2 atan').map((name) => `<number>.${name}()`),
    ...words('clamp lerp mix smoothstep').map((name) => `<number>.${name}(<number?>, <number?>)`),
    ...words('vec2 vec3').flatMap((type) => [`<${type}>.dot(<${type}>)`, `<${type}>.distance(<${type}>)`]),
    ...words('<vec2>.length() <vec3>.lengthSq() <vec2>.x <vec2>.y <vec3>.z random(<number?>) float(<literal>)'),
    '<condition>.select(<number?>, <number?>)',
    '<condition>.select(<number?>, <number?>)',
    '<number>.mul(<condition>)',
  ],
  condition: [
    ...words('lessThan lessThanEqual greaterThan greaterThanEqual equal notEqual').map(
      (name) => `<number>.${name}(<number?>)`,
    ),
    ...words('and or equal notEqual').map((name) => `<condition>.${name}(<condition?>)`),
    '<condition>.not()',
    '<condition>.select(<condition?>, <condition?>)',
  ],
  vec2: [...vectorForms('vec2'), '<vec2>.rotate(<number?>)', 'vec2(<number?>, <number?>)', 'vec2(<vec3>)'],
  vec3: [...vectorForms('vec3'), '<vec3>.cross(<vec3>)', 'vec3(<number?>, <number?>, <number?>)'],
  id: ['<condition>.select(<id>, <id>)'],
};
export const ID_CONDITIONS = words('<id>.exists() <id>.equal(<id>) <id>.notEqual(<id>)');

/** The forms that read fields, where `fieldsOf` gives the source for those of a component. */
function formsReading(fieldsOf) {
  const [a, b, rare] = words('A B Rare').map(fieldsOf);
  return {
    number: [...KINDS.map((kind) => `${a}.${kind}`), `${b}.at.x`, `${rare}.n`],
    condition: [`${a}.on`, `${rare}.on`],
    vec2: [`vec2(${b}.at)`, `vec2(${b}.far)`],
    vec3: [`vec3(${b}.at)`, `vec3(${b}.far)`],
    id: [`${a}.to`, `${b}.next`, `${rare}.owner`],
  };
}

/** The forms that look at another entity through `id`. */
export function formsThrough(id) {
  const forms = formsReading((name) => `${id}.get(${name})`);
  forms.number.push(`${id}.toNumber()`);
  forms.condition.push(...words('A B Rare Skipped').map((name) => `${id}.has(${name})`));
  return forms;
}

const ARRAY_UNIFORMS = words('given.cells given.list given.stored');
const ELEMENTS = ARRAY_UNIFORMS.map((array) => `${array}.element(<index>)`);

/** The forms for resources, and those for the uniforms that are not numbers. */
export const INPUTS = [
  formsReading((name) => `resource(${name})`),
  { number: ELEMENTS, condition: ['given.flag', 'given.rally.exists()'], id: ['given.rally'] },
  { number: [...ELEMENTS, ...ELEMENTS, '<array>.length', 'given.rally.get(A).f32'] },
];

export const FIELDS = {
  number: [...KINDS.map((kind) => `a.${kind}`), ...words('a.f32 b.at.x b.at.y b.at.z b.far.x')],
  condition: ['a.on'],
  vec2: ['vec2(b.at)', 'vec2(b.far)', 'vec2(b.at.y, b.at.x)', 'vec2(a.i16, a.f64)'],
  vec3: ['vec3(b.at)', 'vec3(b.far)', 'vec3(b.at.z, a.u8, b.at.x)'],
  id: ['a.to', 'b.next'],
};
export const OTHER_NODES = { number: ['u', 'w'], id: words('entityId parentId noEntity') };

/** The grids that a body may search, by the type of their positions. Both have the components A and B. */
export const GRIDS = { vec2: 'flat', vec3: 'deep' };
const onEachGrid = (formsFor) => Object.entries(GRIDS).flatMap(([type, name]) => formsFor(name, `<${type}>`));
const NEAREST = onEachGrid((grid, at) =>
  ['', ', <number?>', ', undefined, <test>', ', <number>.abs(), <test>'].map((rest) => `${grid}.nearest(${at}${rest})`),
);
const RAYCASTS = onEachGrid((grid, at) =>
  ['', ', { radius: <number?> }', ', { where: <test> }', ', { radius: 3, where: <test> }'].map(
    (rest) => `${grid}.raycast(${at}, ${at}${rest})`,
  ),
);
export const SEARCHES = {
  id: [...NEAREST, ...RAYCASTS.map((form) => `${form}.id`)],
  number: RAYCASTS.map((form) => `${form}.distance`),
  condition: NEAREST.map((form) => `${form}.exists()`),
};

/** Work that is worth skipping. */
export const COSTLY = [
  '<number>.sin().add(<number>.pow(<number>))',
  '<id>.get(A).to.get(B).at.x.add(<id>.get(Rare).n).exp()',
  'parentId.get(B).far.x.atan(<array>.element(<index>))',
];

// A body may not read a place after writing it through the same id or index. So what is also read gets its writes through
// a select, which no read has. `given.yes` is always true.
const HIDDEN_TARGET = 'given.yes.select(<target>, noEntity)';
const WRITTEN_ELEMENTS = [
  ...ARRAY_UNIFORMS.map((array) => `${array}.element(given.yes.select(<index>, -1))`),
  'given.marks.element(<index>)',
  // Each entity has its own, so the result is known whatever the operation.
  'given.marks.element(entityId.toNumber().sub(1))',
];

export const DEFERRED_WRITES = [
  ...KINDS.map((kind) => `${HIDDEN_TARGET}.edit(A).${kind}.<assign>(<number?>)`),
  // Whether this reaches the next whole number depends on the type that it is worked out in.
  `${HIDDEN_TARGET}.edit(A).i16.addAssign(b.at.x.mul(0).add(0.9999999))`,
  `${HIDDEN_TARGET}.edit(A).on.assign(<condition?>)`,
  `${HIDDEN_TARGET}.edit(A).to.assign(<id>)`,
  `vec2(${HIDDEN_TARGET}.edit(B).at).<assign>(<vec2?>)`,
  `vec3(${HIDDEN_TARGET}.edit(B).far).assign(<vec3?>)`,
  ...words(
    'sum.addAssign(<number>.bitAnd(63)) sum.subAssign(1) hits.addAssign(a.u8) least.minAssign(<number?>) most.maxAssign(<number?>) mask.bitOrAssign(<number?>) by.assign(entityId)',
  ).map((write) => `<target>.edit(Sink).${write}`),
  ...WRITTEN_ELEMENTS.flatMap((element) => [
    `${element}.<assign>(<number?>)`,
    `${element}.addAssign(<number>.bitAnd(3))`,
  ]),
];

export const COMMANDS = [
  'Spawn()',
  'Spawn(<spawned>)',
  'Spawn(<spawned>, <part>, <spawned>)',
  'Add(<target>, <part>)',
  'Add(<target>, <part>, <part>)',
  ...words('A Rare Minion').map((name) => `Remove(<target>, ${name})`),
  'Destroy(<target>)',
  'If(<rare>, () => Destroy(<target>))',
];

export const LOGS = ["Log('at', <number>, <condition>)", 'If(<rare>, () => Log(entityId, <vec2>, <id>))'];

/** It holds for every entity that runs, and not for most of those that only fill a lane. */
const MATCHES = 'entityId.has(A).and(entityId.has(B)).and(entityId.has(Skipped).not())';

export const PHRASES = {
  array: ARRAY_UNIFORMS,
  assign: ASSIGNMENTS,
  leave: ['Break()', 'Continue()'],
  index: [
    ...words('<number?> <number?> <number>.floor() <number>.bitAnd(7) <number>.floor().mod(9) a.u8 a.i8 a.u32 0 2'),
    ...words('<array>.length <array>.length.sub(1) entityId.toNumber() entityId.toNumber().add(4294967296)'),
  ],
  count: [
    ...words('0 1 2 3 2.5 -1 NaN <number>.mod(4) <number>.min(3) <number>.bitAnd(3) a.u8.mod(5) <array>.length.min(4)'),
    '<rare>.select(5, 0)',
    // If such a lane kept the loop going, the call would never return.
    `${MATCHES}.select(2, Infinity)`,
    `${MATCHES}.select(<number>.bitAnd(3), Infinity)`,
  ],
  rare: words('entityId.toNumber().mod(11).equal(3) random(u).lessThan(0.08) a.i16.greaterThan(200) u.lessThan(0)'),
  key: words('<number> <number> <number>.bitAnd(3) <number>.sign() a.f32 a.f64 a.i8 a.u32'),
  // Many entities write to the first two, and a ref may be to the dead.
  target: words('given.rally parentId entityId a.to <id> <id>'),
  part: [
    'Skipped',
    'Rare.with({ n: 5 })',
    '[Rare, { n: <number?>, on: <condition?>, owner: <id> }]',
    '[Minion, { boss: <target> }]',
    '[Fan, { idol: <target> }]',
  ],
  spawned: [
    '<part>',
    'Sink',
    ...words('f32 f64 u8 i32').map((kind) => `[A, { ${kind}: <number?>, u16: <number>, to: <id> }]`),
    '[B, { at: { x: <number>, z: <number?> }, next: entityId }]',
    '[B, { far: <vec3> }]',
  ],
};
