// How Log and trace get a node's value out: as numbers in a message, which then become what JavaScript would have.
import type { Operand } from '../body/operand.js';
import type { Recording } from '../body/recording.js';
import type { Value } from '../graph/value.js';

export type SentValue = number | boolean | null | undefined;

/** Gives something from the message whose values start at `first`. */
export type MessageReader<T> = (sent: Float64Array, first: number) => T;

/** Adds an operand's numbers to the values of a message, and returns the function that reads it back. */
export function addToMessage(
  recording: Recording,
  { sort, value, standsFor }: Operand,
  values: Value[],
): MessageReader<SentValue> {
  const at = values.length;
  if (sort === 'condition') {
    values.push(value.and(1));
    return (sent, first) => sent[first + at] !== 0;
  }
  if (sort === 'id') {
    values.push(recording.live(value), ...(standsFor?.slice(2) ?? []));
    return (sent, first) => (standsFor && sent[first + at + 1] ? undefined : sent[first + at] || null);
  }
  values.push(value, ...(standsFor ?? []));
  return (sent, first) => {
    const number = sent[first + at];
    const kind = standsFor?.findIndex((_, i) => sent[first + at + 1 + i] !== 0) ?? -1;
    return kind < 0 ? number : [number !== 0, null, undefined][kind];
  };
}
