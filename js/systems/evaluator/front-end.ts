// Recording a plain body: its syntax is walked once, over the same recorder that the chain uses.
import type { PlainObject } from '../../base/data.js';
import { EcsError, invalid } from '../../base/errors.js';
import { SYNTAX_KEY } from '../../base/syntax.js';
import type { Recording } from '../../kernel/body/recording.js';
import { rewordError } from '../../kernel/name.js';
import type { FrontEnd } from '../../kernel/record-body.js';
import { enterRegion } from '../control/regions.js';
import { Uniforms } from '../library/fields.js';
import { unmarkedBody } from '../library/unmarked.js';
import { makeOwnFields } from '../library/world.js';
import { known } from '../values/logic.js';
import { Functions } from './functions.js';
import { RESULT_READERS } from './returned.js';

function withLocation(error: unknown, recording: Recording): unknown {
  const where = recording.where();
  if (!(error instanceof EcsError) || error.message.includes(where)) return error;
  return rewordError(error, `${recording.call}: ${where}${error.message.replace(/^(kernel|pack|grid): /, '')}`);
}

export const plain: FrontEnd = (body, recording, uniforms, readReturned) => {
  const { call } = recording;
  if (!(SYNTAX_KEY in body)) throw invalid(`${call}: ${unmarkedBody(body)}`);
  const fields = makeOwnFields();
  const args = call === 'grid' ? fields : [new Uniforms(uniforms.nodesIn(recording) as PlainObject), ...fields];
  try {
    let returned: unknown;
    enterRegion(known(true), () => {
      returned = RESULT_READERS[call](new Functions(uniforms).termOf(body).call(args));
    });
    return readReturned(returned);
  } catch (error) {
    throw withLocation(error, recording);
  }
};
