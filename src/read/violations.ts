import type { ErrorObject } from 'ajv';
import type { Format } from '../schema/format.ts';
import type { Shape } from '../schema/shape.ts';
import type { Part } from './parts.ts';

/** A property that its object lacks. `blank` is its part, where the name is written with no value. */
export interface Missing {
  shape: Shape;
  parent: Part;
  blank: Part | undefined;
}

/** ajv's errors, at their places in the document: at most one for each value, and none within template text. */
export interface Violations {
  missing: Missing[];
  invalid: { part: Part; error: ErrorObject }[];
  /** As `invalid`, for values with `x-advisory`. */
  unadvised: Violations['invalid'];
}

export function findViolations(root: Part, format: Format): Violations {
  const missing: Missing[] = [];
  const invalid = new Map<Part, ErrorObject>();
  for (const error of format.validate(root.value)) {
    const part = partAt(root, error.instancePath);
    if (error.keyword === 'if' || isWithinPlaceholder(part) || part.value === null) continue;
    const shape = part.shape.properties.find(({ key }) => key === error.params.missingProperty);
    if (shape?.from === 'match' && part.children.some((child) => child.placeholder)) continue;
    if (shape) missing.push(missingFrom(part, shape));
    else if (!invalid.has(part) && !part.isExcused) invalid.set(part, error);
  }
  const all = [...invalid].map(([part, error]) => ({ part, error }));
  const isAdvice = ({ part }: { part: Part }): boolean => part.shape.schema['x-advisory'] ?? false;
  return { missing, invalid: all.filter((it) => !isAdvice(it)), unadvised: all.filter(isAdvice) };
}

export function missingFrom(parent: Part, shape: Shape): Missing {
  return { shape, parent, blank: parent.children.find((child) => child.shape === shape) };
}

export function isWithinPlaceholder(part: Part | undefined): boolean {
  return part !== undefined && (part.placeholder !== undefined || isWithinPlaceholder(part.parent));
}

function partAt(root: Part, pointer: string): Part {
  let part = root;
  for (const segment of pointer.split('/').slice(1)) {
    const key = segment.replaceAll('~1', '/').replaceAll('~0', '~');
    const child = part.shape.items ? part.children[Number(key)] : part.children.find((it) => it.shape.key === key);
    part = child ?? part;
  }
  return part;
}
