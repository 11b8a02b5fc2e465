// A declaration file must be able to name the type of each of these.
import { Entity, EntityManager } from 'entity-wasm/manager';

export const manager = new EntityManager({ ready: true });
export const entity = new Entity('a');
export const saved = entity.serialize();
export const found = [manager.entities, manager.search(['a']), manager.getPlayers(), manager.with()] as const;
export const managerMembers = { ...membersOf(manager) };
export const entityMembers = { ...membersOf(entity) };
export const classes = (...types: Parameters<typeof manager.with>) => types.slice();

declare function membersOf<T>(object: T): { [K in keyof T]: T[K] };
