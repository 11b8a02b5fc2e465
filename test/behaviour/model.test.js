import * as api from 'entity-wasm';
import { kernel } from 'entity-wasm/kernel';
import { testAgainstModel } from '../support/model-tests.js';

testAgainstModel({ ...api, kernel }, 300);
