import type { Fields } from '../../base/fields.ts';
import { say } from '../../language/languages.ts';
import type { DocumentData } from '../../read/data.ts';
import { todoMark } from '../../read/placeholders.ts';
import { pointerTo } from '../../read/presentation.ts';
import type { Format } from '../../schema/format.ts';
import { isOpenName } from '../../schema/names.ts';
import type { Shape } from '../../schema/shape.ts';
import { type Carrying, isEmpty } from './carried.ts';
import type { Facts } from './facts.ts';

/** A draft's data: what is known or carried over, and a prompt wherever something else belongs. */
export class DraftOutline {
  /** Whether any prompt has been given. */
  hasAsked = false;
  /** Asks for nothing that a note can do without. */
  isSparing = false;

  /** `elsewhere` gives a value where the existing file has another format. */
  constructor(
    private readonly facts: Facts,
    private readonly language: string,
    private readonly carrying: Carrying,
    private readonly elsewhere?: (shape: Shape) => unknown,
  ) {}

  /** `old` is the value at the same place in the existing file. */
  of(shape: Shape, old?: unknown): unknown {
    if (this.carrying.takes(shape) && !isInItem(shape)) {
      const carried = isEmpty(old) ? this.elsewhere?.(shape) : old;
      if (!isEmpty(carried)) return this.#completed(shape, carried);
    }
    if (!isWorthAsking(shape)) return undefined;
    const known = this.#known(shape);
    if (known !== undefined) return known;
    const mayBeLeft = !isInItem(shape) && !shape.schema['x-metadata'] && !shape.all().some(isEssential);
    if (this.isSparing && shape.parent && mayBeLeft) {
      if (shape.role === 'resume-prompt') return say(this.language, 'draft.resumePrompt');
      const isAsked = shape.isRequired || shape.isRecommended || shape.parent.schema['x-any-required'];
      if (shape.kind !== 'object' && !isAsked) return undefined;
      if (shape.schema['x-none']) return shape.kind === 'array' ? [] : null;
      if (shape.text && !shape.properties.some((it) => it.isRequired))
        return { [shape.text.key]: say(this.language, 'draft.nothingElse') };
    }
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
    const fact = role && this.facts[role]?.();
    if (fact === undefined || kind === 'object') return undefined;
    if (fact === null) return schema['x-none'] ? null : undefined;
    const lines = [fact].flat();
    if (kind === 'scalar') return lines.length > 1 ? lines.map((line) => `- ${line}`).join('\n') : lines[0];
    const { kind: itemKind, text } = shape.items!;
    if (itemKind === 'scalar') return lines;
    return text && lines.map((line) => this.#completed(shape.items!, { [text.key]: line }));
  }

  /** Carried data, with a prompt for each required field that it lacks. A date there is not today's. */
  #completed(shape: Shape, old: unknown): unknown {
    if (shape.kind === 'array') return (old as unknown[]).map((item) => this.#completed(shape.items!, item));
    if (shape.kind === 'scalar') return old;
    const fields = { ...(old as Fields) };
    const blank = new DraftOutline({}, this.language, this.carrying);
    for (const field of shape.properties) {
      // A section that is carried over may hold a result, which is not.
      if (!isInItem(shape) && !this.carrying.takes(field)) fields[field.key] = this.of(field);
      else if (field.isRequired && fields[field.key] === undefined) fields[field.key] = blank.of(field);
    }
    return fields;
  }

  #prompt(shape: Shape): string {
    this.hasAsked = true;
    const owner = shape.parent?.kind === 'array' && !shape.schema.description ? shape.parent : shape;
    const { 'x-prompt': prompts, description } = owner.schema;
    return todoMark(prompts?.[this.language] ?? description ?? owner.nameIn(this.language));
  }
}

/** Gives each section whose name has a slot a heading of its own. */
export function fillOpenNames(
  data: DocumentData,
  format: Format,
  language: string,
  fill: (name: string) => string,
): void {
  for (const shape of format.sections.filter(({ key }) => data[key] !== undefined)) {
    const [name, at] = [format.headingOf(shape, language), pointerTo('', shape.key)];
    if (isOpenName(name))
      data.$remarks = [...(data.$remarks ?? []).filter((it) => it.at !== at), { at, name: fill(name) }];
  }
}

function isInItem({ parent }: Shape): boolean {
  return parent !== undefined && (parent.kind === 'array' || isInItem(parent));
}

function isWorthAsking(shape: Shape): boolean {
  const { parent, from, role } = shape;
  if (from === 'match' || role === 'notes' || (role === 'constraint' && !shape.isRequired)) return false;
  if (shape.isRequired || shape.isRecommended || !parent || parent.kind === 'array') return true;
  // An item's optional fields suit only some items.
  if (parent.parent?.kind === 'array') return from === 'text' || !parent.properties.some((it) => it.isRequired);
  return from !== 'text' || !parent.properties.some((it) => it.from === 'field');
}

function isEssential({ role }: Shape): boolean {
  return role === 'task' || role === 'next-action' || role === 'in-progress';
}
