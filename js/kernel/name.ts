// The name that a kernel or a pack may be given, and how it gets into errors.
import { checkArguments, optionalArgument } from '../base/arguments.js';
import { checkOptions, EcsError, expected } from '../base/errors.js';
import type { BodySource, FrontEnd } from './record-body.js';

/** The options of {@link kernel} and {@link pack}. */
export interface KernelOptions {
  /** Any text. It is shown in errors, and in a profiler. */
  readonly name?: string;
}

function readName(call: string, options: unknown): string | undefined {
  if (options === undefined) return undefined;
  checkOptions(call, options, ['name']);
  const { name } = options as KernelOptions;
  if (name === undefined || typeof name === 'string') return name;
  throw expected(call, 'the name to be a string', name);
}

export const labelOf = (call: string, name: string | undefined): string =>
  name === undefined ? call : `${call} ${JSON.stringify(name)}`;

/** An error that passes through several kernels, by way of their hooks, takes the name of the innermost. */
const namedErrors = new WeakSet<EcsError>();

/** Puts the name into one of the package's errors, and passes on any other. */
export function withName(error: unknown, call: string, name: string | undefined): unknown {
  if (name === undefined || !(error instanceof EcsError) || namedErrors.has(error)) return error;
  namedErrors.add(error);
  return rewordError(error, `${labelOf(call, name)}: ${error.message.replace(/^(kernel|pack): /, '')}`);
}

/** Gives the same object, since its stack shows the line that was at fault. */
export function rewordError(error: EcsError, renamed: string): EcsError {
  const { message, stack } = error;
  // Unlike an assignment, this does not throw for an error that a hook has frozen.
  Reflect.set(error, 'message', renamed);
  // V8 has copied the message to the start of the stack, and that is what it prints.
  Reflect.set(
    error,
    'stack',
    stack?.replace(message, () => renamed),
  );
  return error;
}

type Call = (...given: never[]) => unknown;

/** The same function, but that its errors have the name. */
export function naming<F extends Call>(call: string, name: string | undefined, action: F): F {
  if (name === undefined) return action;
  return ((...given: never[]): unknown => {
    try {
      return action(...given);
    } catch (error) {
      throw withName(error, call, name);
    }
  }) as F;
}

/** For the arguments of `kernel` or `pack`: reads the options, and gives the name to `make` and to its errors. */
export function makeNamed<F>(call: string, frontEnd: FrontEnd, given: IArguments, make: (source: BodySource) => F): F {
  checkArguments(call, given, 4, 'put all the options in one object');
  const name = readName(call, optionalArgument(given, 3));
  return naming(call, name, make)({ frontEnd, query: given[0], defaults: given[1], body: given[2], name });
}
