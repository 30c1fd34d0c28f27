// The part of a format that its writer fills in, as plain JSON Schema.
import type { Role } from '../../generated/annotations.ts';
import type { Shape } from '../../schema/shape.ts';

const FILLED = new Set<Role | undefined>([
  'updated',
  'branch',
  'commit',
  'session-id',
  'worktree',
  'remote',
  'uncommitted',
]);
const LIMITS = ['pattern', 'minItems', 'maxItems', 'minLength', 'maxLength', 'minimum', 'maximum'];

/** Nothing is required, since a save may give one section. Undefined where there is nothing to write. */
export function writableSchema(shape: Shape): object | undefined {
  const { schema, kind, parent } = shape;
  if (FILLED.has(shape.role) || shape.role === 'notes' || shape.from === 'match' || schema.const !== undefined)
    return undefined;
  const properties = shape.properties.map((it) => [it.key, writableSchema(it)] as const).filter(([, it]) => it);
  if (kind === 'object' && properties.length === 0) return undefined;
  const isNeeded = shape.isRequired && parent?.parent?.kind === 'array';
  return {
    description:
      [schema.description, shape.isDate && 'as YYYY-MM-DD', isNeeded && 'never left out'].filter(Boolean).join('; ') ||
      undefined,
    type: kind === 'scalar' ? ([schema.type].flat().find((it) => it !== 'null') ?? 'string') : kind,
    enum: (schema.enum as unknown[] | undefined)?.filter((it) => it !== null),
    ...Object.fromEntries(LIMITS.map((key) => [key, schema[key]])),
    items: shape.items && writableSchema(shape.items),
    properties: kind === 'object' ? Object.fromEntries(properties) : undefined,
  };
}
