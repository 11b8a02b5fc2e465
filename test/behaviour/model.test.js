import * as api from 'entity-wasm';
import { kernel } from 'entity-wasm/kernel';
import { watch } from 'entity-wasm/watch';
import { testAgainstModel } from '../support/model-tests.js';

testAgainstModel({ ...api, kernel, watch }, 300);
