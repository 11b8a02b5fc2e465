// What a body leaves for the end of its call: deferred writes, and messages (src/kernel/run/outbox.h).
import { MessageBits, Op, ValueType } from '../../../wasm/abi.js';
import { fromUnsigned } from '../graph/encoding.js';
import type { Value } from '../graph/value.js';

export type MessageChannel = 'command' | 'log' | 'trace';
export type Channel = MessageChannel | 'write';

const asF64 = (value: Value): Value => (value.type === ValueType.BITS ? fromUnsigned(value) : value.as(ValueType.F64));

export class Records {
  /** By instruction that leaves a record, its channel. One recording can be encoded with any of the channels. */
  readonly channels = new Map<Value, Channel>();
  #siteCount = 0;

  has(channel: Channel): boolean {
    for (const each of this.channels.values()) if (each === channel) return true;
    return false;
  }

  /** `write` is as in src/kernel/compiler/write.h. */
  write(write: number, target: Value, value: Value, reached: Value): void {
    const operands = [target, asF64(value), reached];
    this.channels.set(target.graph.makeNew(Op.WRITE, ValueType.NONE, operands, { write }), 'write');
  }

  /** Returns the site's number. */
  send(channel: MessageChannel, values: readonly Value[], reached: Value): number {
    const { graph } = reached;
    const site = this.#siteCount++;
    const numbers = values.map(asF64);
    for (const [messageValue, number] of numbers.entries()) {
      this.channels.set(graph.makeNew(Op.MESSAGE_VALUE, ValueType.NONE, [number, reached], { messageValue }), channel);
    }
    const message = site + values.length * 2 ** MessageBits.COUNT_SHIFT;
    this.channels.set(graph.makeNew(Op.SEND, ValueType.NONE, [reached], { message }), channel);
    return site;
  }
}
