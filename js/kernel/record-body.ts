// What `kernel`, `pack` and `grid` share: recording a body over a query.
import { checkFunction, invalid } from '../base/errors.js';
import { SYNTAX_KEY } from '../base/syntax.js';
import { openQuery } from '../core/internal.js';
import { guarded } from './body/guard.js';
import { ownFields } from './body/id.js';
import { checkSync, Recording, record } from './body/recording.js';
import { UniformList } from './uniforms/uniforms.js';

/** One way to write bodies. It records one, and gives `readReturned` its result while the nodes in that can still be used. */
export type FrontEnd = <T>(
  body: object,
  recording: Recording,
  uniforms: UniformList,
  readReturned: (returned: unknown) => T,
) => T;

/** A call of `kernel`, `pack` or `grid`, whose arguments have not been checked. */
export interface BodySource {
  readonly frontEnd: FrontEnd;
  readonly query: unknown;
  readonly defaults: unknown;
  readonly body: unknown;
  readonly name?: string | undefined;
}

interface RecordedBody<T> {
  readonly recording: Recording;
  readonly uniforms: UniformList;
  readonly returned: T;
}

/** Runs the body on nodes. */
export const chain: FrontEnd = (body, recording, uniforms, readReturned) => {
  const { call, filter } = recording;
  if (SYNTAX_KEY in body) {
    throw invalid(
      `${call}: this body says 'use kernel'; import ${call} from 'entity-wasm/systems', and not 'entity-wasm/kernel'`,
    );
  }
  return guarded(recording, () => {
    const nodes = [...(call === 'grid' ? [] : [uniforms.nodesIn(recording)]), ...filter.bare.map(ownFields)];
    return readReturned(checkSync(call, (body as (...nodes: object[]) => unknown)(...nodes)));
  });
};

export function recordBody<T>(
  call: string,
  { frontEnd, query, defaults, body, name }: BodySource,
  readReturned: (returned: unknown) => T,
  beforeBody?: (recording: Recording) => void,
): RecordedBody<T> {
  const { world, filter } = openQuery(call, query);
  const uniforms = new UniformList(world, call, defaults);
  checkFunction(call, body);
  const recording = new Recording(world, filter, call);
  recording.name = name;
  beforeBody?.(recording);
  const returned = record(recording, () => frontEnd(body as object, recording, uniforms, readReturned));
  uniforms.connectArrays(recording);
  return { recording, uniforms, returned };
}
