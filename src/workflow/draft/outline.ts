import { todoMark } from '../../read/placeholders.ts';
import type { Shape } from '../../schema/shape.ts';
import { isCarried, isEmpty } from './carried.ts';
import type { Facts } from './facts.ts';

type Fields = Record<string, unknown>;

/** A draft's data: what is known or carried over, and a prompt wherever something else belongs. */
export class Outline {
  readonly #facts: Facts;
  readonly #language: string;
  readonly #elsewhere: ((list: Shape) => unknown) | undefined;

  /** `elsewhere` gives a list's items where the existing file has another format. */
  constructor(facts: Facts, language: string, elsewhere?: (list: Shape) => unknown) {
    this.#elsewhere = elsewhere;
    this.#facts = facts;
    this.#language = language;
  }

  /** `old` is the value at the same place in the existing file. */
  of(shape: Shape, old?: unknown): unknown {
    if (isCarried(shape)) {
      const carried = isEmpty(old) && shape.kind === 'array' ? this.#elsewhere?.(shape) : old;
      if (!isEmpty(carried)) return this.#completed(shape, carried);
    }
    if (!isWorthAsking(shape)) return undefined;
    const known = this.#known(shape);
    if (known !== undefined) return known;
    if (shape.kind === 'array') {
      return Array.from({ length: Number(shape.schema.minItems) || 1 }, () => this.of(shape.items!));
    }
    if (shape.kind === 'scalar') return this.#prompt(shape);
    const below = (it: Shape): unknown => this.of(it, (old as Fields | undefined)?.[it.key]);
    return Object.fromEntries(shape.properties.map((it) => [it.key, below(it)]));
  }

  #known(shape: Shape): unknown {
    const { schema, role, kind } = shape;
    const given = schema.const ?? schema.default;
    if (given !== undefined) return given;
    const fact = role && this.#facts[role]?.();
    if (fact === undefined || kind === 'object') return undefined;
    if (fact === null) return schema['x-none'] ? null : undefined;
    const lines = [fact].flat();
    if (kind === 'scalar') return Array.isArray(fact) ? lines.map((line) => `- ${line}`).join('\n') : fact;
    return shape.items!.kind === 'scalar' ? lines : undefined;
  }

  /** Carried data, with a prompt for each required field that it lacks. A date there is not today's. */
  #completed(shape: Shape, old: unknown): unknown {
    if (shape.kind === 'array') return (old as unknown[]).map((item) => this.#completed(shape.items!, item));
    if (shape.kind === 'scalar') return old;
    const lacking = shape.properties.filter((it) => it.isRequired && (old as Fields)[it.key] === undefined);
    const blank = new Outline({}, this.#language);
    return { ...(old as Fields), ...Object.fromEntries(lacking.map((it) => [it.key, blank.of(it)])) };
  }

  #prompt(shape: Shape): string {
    const owner = shape.parent?.kind === 'array' && !shape.schema.description ? shape.parent : shape;
    const { 'x-prompt': prompts, description } = owner.schema;
    return todoMark(prompts?.[this.#language] ?? description ?? owner.nameIn(this.#language));
  }
}

function isWorthAsking(shape: Shape): boolean {
  const { parent, from, role } = shape;
  if (from === 'match' || role === 'notes') return false;
  if (shape.isRequired || shape.isRecommended || !parent || parent.kind === 'array') return true;
  // An item's optional fields suit only some items.
  if (parent.parent?.kind === 'array') return from === 'text' || !parent.properties.some((it) => it.isRequired);
  return from !== 'text' || !parent.properties.some((it) => it.from === 'field');
}
