import { Entity, hp } from './imported.js';
import required from './required.cjs';

globalThis.result = { hp, singletons: new Set([Entity, required]).size };
