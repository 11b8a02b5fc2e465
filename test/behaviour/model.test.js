import * as api from 'entity-wasm';
import { testAgainstModel } from '../support/model-tests.js';

testAgainstModel(api, 300);
