// The checks on a save that involve more than one entity.
import type { DocumentPath } from '../../base/document-path.js';
import type { ParsedEntity, ParsedSave } from './parsed.js';

function errorAt(path: DocumentPath, { id, documentIndex }: ParsedEntity, key: string, problem: string): Error {
  path.entity = id;
  path.enter('entities');
  path.enter(documentIndex);
  return path.error(problem, key);
}

function checkIds({ entities, nextId }: ParsedSave, path: DocumentPath): void {
  let previousId = 0;
  for (const entity of entities) {
    if (entity.id === previousId) throw errorAt(path, entity, 'id', 'a duplicate id; give each entity its own');
    if (entity.id >= nextId) {
      throw errorAt(path, entity, 'id', `it is not below nextId, which is ${nextId}; raise nextId above every id`);
    }
    previousId = entity.id;
  }
}

function checkSharedObject(parsed: ParsedSave, entity: ParsedEntity, path: DocumentPath): void {
  const owner: ParsedEntity | undefined = parsed.entities[parsed.indexOf(entity.objectOf)];
  if (owner?.type !== undefined && owner.objectOf === 0) return;
  const problem = `entity ${entity.objectOf} is not in the save, or has no object of its own`;
  throw errorAt(path, entity, 'objectOf', `${problem}; give the id of the entity that has the object`);
}

/**
 * Climbs from one entity towards its root, marking the way in `marks` with a number that no other climb uses. Meeting
 * that mark again is a cycle. Meeting another ends the climb, since the rest of the way has been checked.
 */
function checkAncestors(parsed: ParsedSave, start: number, marks: Uint32Array, path: DocumentPath): void {
  const { entities } = parsed;
  const mark = start + 1;
  let index = start;
  while (entities[index].parent !== 0 && marks[index] === 0) {
    const entity = entities[index];
    marks[index] = mark;
    index = parsed.indexOf(entity.parent);
    if (index < 0) {
      throw errorAt(
        path,
        entity,
        'parent',
        `the parent, ${entity.parent}, is not in the save; add it, or remove this key`,
      );
    }
    if (marks[index] === mark) {
      throw errorAt(
        path,
        entity,
        'parent',
        'the parents form a cycle, so the entity is its own ancestor; remove one of them',
      );
    }
  }
}

/** Throws unless ids are unique and in range, shared objects exist, and parents form a forest. */
export function checkLinks(parsed: ParsedSave, path: DocumentPath): void {
  const { entities } = parsed;
  checkIds(parsed, path);
  const marks = new Uint32Array(entities.length);
  for (let index = 0; index < entities.length; index++) {
    if (entities[index].objectOf !== 0) checkSharedObject(parsed, entities[index], path);
    checkAncestors(parsed, index, marks, path);
  }
}
