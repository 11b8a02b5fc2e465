// What the two ends agree on: the components, and from those the sections that a message can have.
import { Source } from '../../wasm/abi.js';
import { checkList, checkOptions, invalid } from '../base/errors.js';
import { keyOf } from '../base/hash.js';
import type { Store } from '../core/store/store.js';
import { Disabled, layoutOf } from '../schema/component.js';
import type { Field } from '../schema/fields.js';
import type { Layout } from '../schema/layout.js';
import { layoutsByName } from '../schema/registry.js';
import type { ComponentSchema } from '../schema/types.js';
import { Baseline } from '../watch/baseline.js';

/** The options of {@link replicate} and {@link mirror}. */
export interface ReplicationOptions {
  /** The components to send, of entities and as resources. Both ends list the same ones, in any order. */
  components: Iterable<ComponentSchema>;
}

/** One section of a message. Its number is its place in the plan. src/net/gather.h says what each source is. */
export interface SectionType {
  readonly source: Source;
  /** The bytes of a value in the message, and of a cell in the sender's baseline. */
  readonly width: number;
  readonly kept: number;
  readonly layout?: Layout;
  readonly field?: Field;
}

/** The number of the first section. In replication it has those who have left, and in a state the row layout. */
export const OPENING = 0;
export const ENTERED = 1;

const WORD = 4;
const sectionType = (source: Source, width: number, kept: number, layout?: Layout, field?: Field): SectionType => ({
  source,
  width,
  kept,
  layout,
  field,
});

export function sectionTypesOf(layouts: readonly Layout[]): SectionType[] {
  const bare = sectionType(Source.ENTERED, 0, 0);
  return [
    bare,
    bare,
    ...[layoutOf('', Disabled), ...layouts].flatMap((layout) => [
      sectionType(Source.LOST, 0, 0, layout),
      sectionType(Source.GAINED, 0, WORD, layout),
      ...layout.columns.map((field) =>
        sectionType(Source.FIELD, 1 << field.cellShift, 1 << field.cellShift, layout, field),
      ),
    ]),
    sectionType(Source.PARENT, WORD, WORD),
    sectionType(Source.ORDER, WORD, WORD),
  ];
}

/** In the order of their paths, so that it is the same at both ends. */
export const fieldsOf = ({ columns, jsFields }: Layout): Field[] => [...columns, ...jsFields];

/** A component's name, and a hash of the paths, kinds and options of its fields. A default of null widens a data field. */
export const componentHash = (layout: Layout): [string, number] => [
  layout.name,
  keyOf(
    `${layout.local} ${fieldsOf(layout).map(({ key, kind, reaction, initial }) => [key, kind, reaction, initial === null])}`,
  ),
];

/** Once each, in the order of their names, and without Disabled. */
export function layoutsIn(
  call: string,
  store: Store,
  listed: Iterable<ComponentSchema>,
  more: readonly ComponentSchema[] = [],
): Layout[] {
  checkList(call, 'components to be a list', listed);
  const layouts = [...more, ...listed].map((component) => store.getOrCreateRecord(layoutOf(call, component)).layout);
  return [...layoutsByName(call, layouts).values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}

export function replicatedIn(call: string, store: Store, options: ReplicationOptions): Layout[] {
  checkOptions(call, options, ['components']);
  const layouts = layoutsIn(call, store, options.components);
  for (const { local, name } of layouts) if (local) throw invalid(`${call}: ${name} is local; take it off the list`);
  return layouts;
}

/** With fewer members than this, a segment is compared faster a cell at a time. */
const LEAST_DENSE = 6;

export const baselineFor = (store: Store, call: string, columns: readonly SectionType[]): Baseline =>
  new Baseline(
    store,
    call,
    columns.map(({ kept }) => kept),
    LEAST_DENSE,
  );
