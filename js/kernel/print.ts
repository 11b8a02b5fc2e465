// For those who work on the compiler. No entry imports it; docs/architecture-kernels.md shows its use.
import { compileProgram } from './program/compile.js';
import { encodeProgram } from './program/encode.js';
import { compiledText, recordedText } from './program/text.js';
import { chain, recordBody } from './record-body.js';
import { readReturned } from './results.js';

/** Takes the arguments of `kernel`, and gives its program as text: as it is recorded, and as the passes leave it. */
export function printKernel(
  query: unknown,
  defaults: unknown,
  body: unknown,
  frontEnd = chain,
): { recorded: string; compiled: string } {
  const { recording, returned } = recordBody('kernel', { frontEnd, query, defaults, body }, readReturned);
  const recorded = encodeProgram(recording, [...recording.stores(), ...returned.effects]);
  const compiled = compileProgram(recording.world, 'kernel', recorded);
  return { recorded: recordedText(recorded, recording), compiled: compiledText(compiled, recording) };
}
