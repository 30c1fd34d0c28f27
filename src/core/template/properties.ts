// Spells forms as JSON Schema.
import type { AnnotatedSchema, Role } from '../../generated/annotations.ts';
import { isPlaceholder } from '../document/placeholders.ts';
import { readNone } from '../document/scalars.ts';
import { plainText } from '../document/template-text.ts';
import { isOpenName, keyOf, readName } from '../schema/names.ts';
import type { Shape } from '../schema/shape.ts';
import { MASK as SECRET_MASK } from '../secrets/redact.ts';
import { shorten } from '../text.ts';
import { type Form, isOptional } from './form.ts';
import { type KnownNames, roleOf } from './known.ts';
import { nameOf } from './labels.ts';
import { choicesIn, type Template } from './template.ts';
import { mentions } from './wording.ts';

/** A note has one of each, and it is a single value. */
const FACTS: Role[] = ['updated', 'branch', 'base-branch', 'commit', 'session-id', 'issue', 'worktree', 'remote'];
const DATE_MASK = /^\W{0,2}YYYY[-/.年]MM[-/.月]DD(?:[^{}]*\{[^{}]*\}\}|[^{}<>[\]]*\W{0,2})$/i;
const ONE_SLOT = /^(?:\{\{?[^{}]+\}\}?|<[^<>]+>|\[[^[\]]+\]|[(（【][^()（）]+[)）】])$/;

interface Context {
  /** What the built-in schemas know of the parent. */
  known: Shape | undefined;
  inItem: boolean;
  /** Whether a date here is the note's own. */
  isTop: boolean;
}

export class PropertyWriter {
  readonly #template: Template;
  readonly #known: KnownNames;
  readonly #language: string;
  readonly #leftovers: Set<string>;
  readonly #facts = new Set<Role>();
  /** Each form's schema, for the caller to add to. */
  readonly written = new Map<Form, AnnotatedSchema>();

  constructor(template: Template, known: KnownNames, language: string, leftovers: string[]) {
    this.#template = template;
    this.#known = known;
    this.#language = language;
    this.#leftovers = new Set(leftovers);
  }

  /** The `required` and `properties` of an object with these parts. */
  object(forms: Form[], context: Context, textRole?: Role): AnnotatedSchema {
    const properties: Record<string, AnnotatedSchema> = {};
    const required: string[] = [];
    const firstSection = forms.find((form) => form.from === 'section');
    const keys = forms.map((form) => keyOf(nameOf(form.label)));
    for (const [index, form] of forms.entries()) {
      // "Progress (API)" beside "Progress (UI)" needs its remark.
      const name = nameOf(form.label, keys.indexOf(keys[index]!) !== keys.lastIndexOf(keys[index]!));
      const known = this.#lookUp(nameOf(form.label), context);
      const stem = keyFor(name, known);
      let key = stem;
      for (let count = 2; key in properties; count++) key = `${stem}${count}`;

      const isTop =
        context.isTop && (form.from !== 'section' || form === firstSection || known?.schema['x-metadata'] === true);
      const role = name ? this.#role(form, known, isTop, context.inItem) : textRole;
      properties[key] = this.#property(form, name, name ? known : context.known, role, { ...context, isTop });
      this.written.set(form, properties[key]!);
      // "Rule: Keep it short." is a remark that looks like a field.
      const isRemark =
        form.from === 'field' && !role && !form.layout && this.#isFixedText(form) && /[.。]$|.{60}/.test(form.sample);
      if (!isOptional(form) && !isRemark) required.push(key);
    }
    return { ...(required.length > 0 && { required }), properties };
  }

  #lookUp(name: string, { known, inItem }: Context): Shape | undefined {
    if (!name) return undefined;
    return inItem ? this.#known.findInItem(name, known) : this.#known.find(name.replace(/\{[^{}]*\}/g, ''), known);
  }

  #role(form: Form, known: Shape | undefined, isTop: boolean, inItem: boolean): Role | undefined {
    const role = roleOf(known);
    if (role === 'notes' || (inItem && form.from === 'text')) return undefined;
    if (!role || !FACTS.includes(role)) return role;
    if (form.parts.length > 0 || isOpenName(form.label) || this.#facts.has(role) || (role === 'updated' && !isTop))
      return undefined;
    this.#facts.add(role);
    return role;
  }

  #property(
    form: Form,
    name: string,
    known: Shape | undefined,
    role: Role | undefined,
    context: Context,
  ): AnnotatedSchema {
    const isObject = !form.layout && form.parts.length > 0;
    // The role goes to the items or text beside a section's fields, unless one of those fields has it.
    const hasText = isObject && form.parts[0]!.from === 'text';
    const inner = isObject ? this.object(form.parts, { ...context, known }, hasText ? role : undefined) : {};
    const innerRoles = Object.values(inner.properties ?? {}).map((it) => it['x-role']);
    const isFact = FACTS.includes(role!);
    const isList =
      !isFact &&
      (form.layout !== undefined ||
        (!isObject && role !== undefined && known?.kind === 'array' && !this.#isFixedText(form)));
    const mayBeNone =
      role !== 'updated' && !innerRoles.some((it) => FACTS.includes(it!)) && !(context.inItem && form.from === 'text');
    const type = isList ? 'array' : isObject ? 'object' : 'string';
    return {
      description: isObject ? this.#describe({ ...form, sample: '' }) : this.#describe(form),
      'x-from': form.from,
      'x-names': name ? { [this.#language]: [name, ...translationIn(form.label, name)] } : undefined,
      'x-role': innerRoles.includes(role) ? undefined : role,
      'x-repeats': (form.repeats && !context.inItem) || undefined,
      'x-none': mayBeNone || undefined,
      'x-layout': isList && form.layout !== 'bullets' ? form.layout : undefined,
      type: mayBeNone && !isList ? [type, 'null'] : type,
      ...(isList ? { items: this.#item(form, known) } : isObject ? inner : this.#scalar(form, known, role, mayBeNone)),
    };
  }

  #item({ parts, sample }: Form, known: Shape | undefined): AnnotatedSchema {
    // `{date} [{category}] {lesson}` has fields with no label, which only a built-in schema can name.
    const leading =
      parts.length === 0 && this.#template.slotsIn(sample).length > 1
        ? known?.items?.properties.filter((it) => it.schema['x-lead'])
        : [];
    const forms: Form[] = leading?.length
      ? [
          ...leading.map((it): Form => ({
            label: it.nameIn(this.#language),
            from: 'field',
            sample: '',
            parts: [],
            isOptional: true,
          })),
          { label: '', from: 'text', sample: '', parts: [] },
        ]
      : parts;
    if (forms.length === 0) return { type: 'string' };
    return { type: 'object', ...this.object(forms, { known, inItem: true, isTop: false }) };
  }

  /** A value gets a fixed form only where the template spells that form out. */
  #scalar(form: Form, known: Shape | undefined, role: Role | undefined, mayBeNone: boolean): AnnotatedSchema {
    const sample = plainText(form.sample);
    const isOneSlot = ONE_SLOT.test(sample);
    const choices = form.from === 'text' ? [] : choicesIn(sample);
    const values = [...new Set(choices.map((it) => nameOf(it)))];
    if (
      values.length > (role === 'status' || /[|｜]/.test(sample) ? 1 : 2) &&
      !values.some((it) => readNone(it) !== undefined) &&
      !known?.schema['x-token'] &&
      !known?.schema.enum
    ) {
      return { enum: mayBeNone ? [...values, null] : values };
    }
    const isDate = DATE_MASK.test(sample) || (known?.isDate && isOneSlot && mentions(sample, 'dates'));
    const { 'x-token': token, 'x-cues': cues, 'x-lead': lead, pattern, 'x-expected': expected } = known?.schema ?? {};
    const isHash = role === 'commit' && isOneSlot && mentions(sample, 'hashes') && !/\s(?:\W|and)\s/.test(sample);
    return {
      'x-token': role && token,
      'x-cues': cues,
      'x-lead': form.isOptional ? lead : undefined,
      format: isDate ? 'calendar-date' : undefined,
      ...(isHash && { pattern, 'x-expected': expected }),
      default: this.#isFixedText(form) ? form.sample : undefined,
    };
  }

  /** Text that a copy keeps, such as a standing prompt. */
  #isFixedText({ sample }: Form): boolean {
    const isOwn = (line: string): boolean =>
      this.#leftovers.has(plainText(line)) ||
      (line.trim() !== '' && !/^\s*(?:```|~~~)/.test(line) && this.#template.isOpen(line));
    return (
      sample !== '' &&
      !sample.includes(SECRET_MASK) &&
      !sample.split('\n').some(isOwn) &&
      readNone(sample) === undefined
    );
  }

  #describe(form: Form): string | undefined {
    const sample = plainText(form.sample);
    const asked = ONE_SLOT.test(sample) ? sample.replace(/^\{\{|\}\}$|^.|.$/g, '').trim() : sample;
    const isTelling =
      !this.#isFixedText(form) &&
      !isPlaceholder(asked) &&
      readNone(asked) === undefined &&
      !/^(?:```|~~~|\|)/.test(form.sample);
    const text = form.comment ?? (isTelling ? asked : '');
    return text && !text.includes(SECRET_MASK) ? shorten(text, 160) : undefined;
  }
}

/** Keys are English where they can be: from the name, or else from the built-in schema that knows it. */
function keyFor(name: string, known: Shape | undefined): string {
  const fixed = name.replace(/\{[^{}]*\}/g, '').trim();
  if (!fixed) return 'text';
  if (known && /[\u3040-\u9fff]/.test(fixed)) return known.key;
  const words = fixed
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .toLowerCase()
    .replace(/['’]/g, '')
    .replaceAll('&', ' and ')
    .match(/[a-z\d\u00c0-\u1fff\u3040-\ud7ff]+/g) ?? ['part'];
  const key = words.map((word, index) => (index ? word[0]!.toUpperCase() + word.slice(1) : word)).join('');
  // A key that is a number would move to the front of its object.
  return /^\d+$/.test(key) ? `part${key}` : key;
}

/** The other half of `次のアクション (Next actions)`. */
function translationIn(label: string, name: string): string[] {
  const { keys, remark } = readName(plainText(label));
  const other = remark.replace(/^[(（]|[)）]$/g, '');
  return keys.length > 2 &&
    keys.at(-1) === keyOf(other) &&
    /^[\w '&-]+$|^[\u3040-\u9fff]+$/.test(other) &&
    !name.includes(other) &&
    !mentions(remark, 'optional')
    ? [other]
    : [];
}
