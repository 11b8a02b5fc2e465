// Writes the TypeScript side of an ABI that abi.js has read. A C type that it does not know stops the build.
const camel = (name) => name.replace(/_(\w)/g, (_, letter) => letter.toUpperCase());

const ARRAYS = {
  double: 'Float64Array',
  float: 'Float32Array',
  int32_t: 'Int32Array',
  uint32_t: 'Uint32Array',
  int16_t: 'Int16Array',
  uint16_t: 'Uint16Array',
  int8_t: 'Int8Array',
  uint8_t: 'Uint8Array',
};

const NUMBERS = ['double', 'float', 'int32_t', 'uint32_t', 'EntityId', 'Handle'];

function unknownType(type) {
  throw new Error(`the C type ${type} cannot cross to TypeScript; see scripts/lib/bindings.js`);
}

function enumSource(name, members) {
  return `export const enum ${name} {\n${members.map(([key, value]) => `  ${key} = ${value},\n`).join('')}}`;
}

function constantsSource({ name, members }) {
  const prefix = new RegExp(`^${name.match(/^.[a-z]*/)[0].toUpperCase()}_`);
  return enumSource(
    name,
    members.map((member) => [member.name.replace(prefix, ''), member.value]),
  );
}

/** Offsets are in 32-bit words, which is how the shim indexes memory. */
function offsetsSource({ name, members, bytes }) {
  const words = [...members.map((member) => [member.name.toUpperCase(), member.offset / 4]), ['WORDS', bytes / 4]];
  if (!words.every(([, offset]) => Number.isInteger(offset))) throw new Error(`${name} has a member inside a word`);
  return enumSource(`${name}Word`, words);
}

function kindsSource({ members }) {
  const rows = members.map(
    ({ name, type }) =>
      `  ${name.toLowerCase()}: { code: Kind.${name}, Array: ${ARRAYS[type] ?? unknownType(type)} },\n`,
  );
  return `/** By name, the kinds of field that have a column. */\nexport const COLUMN_KINDS = {\n${rows.join('')}} as const;`;
}

/** The enums and records of all the modules, each once. */
export function sharedSource(abis) {
  const sources = abis.flatMap(({ enums, records }) => [
    ...enums.map(constantsSource),
    ...records.map((record) => (record.name === 'Cell' ? kindsSource(record) : offsetsSource(record))),
  ]);
  return [...new Set(sources)].join('\n');
}

/** A class with a typed method for each of the module's exports, but those that only emitted modules import. */
export function callsSource(module, { calls, enums }) {
  const typeOf = (type) => {
    if (type === 'void') return 'void';
    if (type === 'bool' || type === '_Bool') return 'boolean';
    if (enums.some(({ name }) => name === type)) return `abi.${type}`;
    return type.endsWith('*') || NUMBERS.includes(type) ? 'number' : unknownType(type);
  };
  const called = calls.filter(({ links }) => !links);
  const methods = called.map(({ name, changes, result, parameters }) => {
    const signature = parameters.map((each) => `${camel(each.name)}: ${typeOf(each.type)}`).join(', ');
    const values = parameters.map((each) => camel(each.name));
    const call = `this.wasm.${name}(${values.join(', ')})`;
    // Integers arrive signed, and an id is the only one that can be 2^31 or more and matter as a number.
    const convert = (value) =>
      result === 'EntityId' ? `${value} >>> 0` : typeOf(result) === 'boolean' ? `${value} !== 0` : value;
    const after = changes || module !== 'core' ? ' this.changed();' : '';
    const body =
      result === 'void' ? `${call};${after}` : `const result = ${call};${after} return ${convert('result')};`;
    return `  ${camel(name)}(${signature}): ${typeOf(result)} { ${body} }\n`;
  });
  const body = methods.join('');
  return `${body.includes('abi.') ? "import type * as abi from './abi.js';\n" : ''}export class ${module[0].toUpperCase()}${module.slice(1)}Calls {
  readonly wasm: Record<string, (...values: (number | boolean)[]) => number>;
  constructor(exports: object) { this.wasm = exports as never; }
  /** Runs after each call that may have raised the world's counters. */
  changed(): void {}
${body}}`;
}
