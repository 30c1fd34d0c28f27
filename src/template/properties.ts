// Spells forms as JSON Schema.
import type { AnnotatedSchema, Role } from '../generated/annotations.ts';
import { withoutFences } from '../markdown/code.ts';
import { linesOf } from '../markdown/compare-notes.ts';
import { readNone } from '../read/scalars.ts';
import { plainText } from '../read/template-text.ts';
import { isOpenName, keyOf } from '../schema/names.ts';
import type { Shape } from '../schema/shape.ts';
import { MASK } from '../secrets/redact.ts';
import { fieldForm, type Form, isOptional, textForm } from './form.ts';
import { roleOf } from './known.ts';
import { freeKey, nameOf, translationIn, withoutSlots } from './labels.ts';
import { constraintsOf, describe } from './samples.ts';
import { BARE_SLOT, type Template } from './template.ts';
import { mentions } from './wording.ts';

/** A note has one of each, and it is a single value. */
const FACTS = new Set<Role | undefined>(['updated', 'branch', 'base-branch', 'commit', 'session-id', 'issue']);

interface Position {
  /** What the built-in schemas know of it. */
  known: Shape | undefined;
  role?: Role;
  inItem?: boolean;
  /** Whether a date here is the note's own. */
  isTop?: boolean;
}

export class PropertyWriter {
  readonly #factsGiven = new Set<Role>();

  constructor(
    private readonly template: Template,
    private readonly language: string,
    private readonly leftovers: Set<string>,
  ) {}

  root(forms: Form[]): AnnotatedSchema {
    return this.#object(forms, { known: this.template.known().kin, isTop: true });
  }

  #object(forms: Form[], parent: Position): AnnotatedSchema {
    const properties: Record<string, AnnotatedSchema> = {};
    const required: string[] = [];
    const recommended: string[] = [];
    const firstSection = forms.find((form) => form.from === 'section');
    const rivals = (form: Form): Form[] => forms.filter((it) => it !== form && it.from === form.from);
    const hasName = (others: Form[], name: string): boolean =>
      others.some((it) => keyOf(nameOf(it.label)) === keyOf(name));

    for (const form of forms) {
      // "Progress (API)" beside "Progress (UI)" needs its remark.
      const name = nameOf(form.label, hasName(rivals(form), nameOf(form.label)));
      const other = translationIn(form.label);
      const isOwn =
        other && !hasName(rivals(form), other) && !rivals(form).some((it) => translationIn(it.label) === other);
      const place = name ? this.#placeOf(form, parent, form === firstSection) : parent;
      const key = freeKey(name, place.known, properties);
      properties[key] = this.#property(form, isOwn ? [name, other] : [name], place);
      // "Rule: Keep it short." is a remark that looks like a field.
      const isRemark = form.from === 'field' && !place.role && this.#isKept(form) && /[.。]$|.{60}/.test(form.sample);
      // "Evidence: …" sketches an item, and writers put the same in a sentence.
      const isSketch = parent.inItem === true && form.from === 'field' && /^(?:…|\.{3})$/.test(form.sample);
      if (!isOptional(form) && !isRemark && !form.holdsNotes)
        (form.isRecommended === true || isSketch ? recommended : required).push(key);
    }
    return {
      required: required.length > 0 ? required : undefined,
      'x-recommended': recommended.length > 0 ? recommended : undefined,
      properties,
    };
  }

  #placeOf(form: Form, parent: Position, isFirstSection: boolean): Position {
    const { inItem } = parent;
    const name = withoutSlots(nameOf(form.label));
    const known = inItem
      ? this.template.known().findInItem(name, parent.known)
      : this.template.known().find(name, parent.known);
    const isTop = parent.isTop && (form.from !== 'section' || isFirstSection || known?.schema['x-metadata']);
    // `task: 3` and `Plan: [X] of [Y]` count, and name no task or plan.
    const isCount =
      form.from === 'field' && /^(?:\d+$|[[{<][A-Z][\]}>])/.test(form.sample) && !FACTS.has(roleOf(known));
    const role = isCount || (inItem && form.from === 'text') ? undefined : roleOf(known);
    if (!role || role === 'notes') return { known, inItem, isTop };
    if (FACTS.has(role)) {
      const isValue = form.parts.length === 0 && !isOpenName(form.label) && (role !== 'updated' || isTop);
      if (!isValue || this.#factsGiven.has(role)) return { known, inItem, isTop };
      this.#factsGiven.add(role);
    }
    return { known, role, inItem, isTop };
  }

  #property(form: Form, names: string[], place: Position): AnnotatedSchema {
    const own = { 'x-from': form.from, 'x-names': names[0] ? { [this.language]: names } : undefined };
    if (form.holdsNotes) {
      return { ...own, 'x-role': 'notes', 'x-markers': form.markers, 'x-may-be-empty': true, type: 'string' };
    }

    const { type, ...content } = this.#content(form, place);
    const innerRoles = Object.values(content.properties ?? {}).map((it) => it['x-role']);
    const isItemText = place.inItem && form.from === 'text';
    const mayBeNone = place.role !== 'updated' && !innerRoles.some((it) => FACTS.has(it)) && !isItemText;
    if (mayBeNone && content.enum) content.enum = [...(content.enum as string[]), null];
    return {
      description: describe(type === 'object' || this.#isKept(form) ? '' : form.sample, form.comment),
      ...own,
      // Beside a section's fields, its own text or one of those fields may have taken the role.
      'x-role': innerRoles.includes(place.role) ? undefined : place.role,
      'x-repeats': (form.repeats && !place.inItem) || undefined,
      'x-tag': form.isTag,
      'x-may-be-empty': (form.from === 'section' && isOptional(form)) || undefined,
      'x-markers': form.markers,
      'x-front-matter': form.inFrontMatter,
      'x-none': mayBeNone || undefined,
      type: mayBeNone && type !== 'array' ? [type, 'null'] : type,
      ...content,
    };
  }

  #content(form: Form, place: Position): AnnotatedSchema {
    const { known, role } = place;
    const { layout, parts, sample } = form;
    if (!layout && parts.length > 0) return { type: 'object', ...this.#object(parts, place) };
    // Rules compare such things as failed approaches one by one.
    const isKnownList = role !== undefined && known?.kind === 'array' && !this.#isKept(form);
    if (FACTS.has(role) || !(layout ?? isKnownList)) {
      const kept = this.#isKept(form) ? sample : undefined;
      return { type: 'string', ...constraintsOf(form, known, role), default: kept };
    }
    const itemParts = this.#itemParts(form, known?.items);
    return {
      type: 'array',
      'x-layout': layout === 'bullets' ? undefined : layout,
      // Or a heading that lacks its fields would be taken for a group, and its checkboxes for items.
      'x-match': layout === 'headings' && itemParts.length > 0 ? '^#' : undefined,
      items:
        itemParts.length > 0
          ? { type: 'object', ...this.#object(itemParts, { known, inItem: true }) }
          : { type: 'string' },
    };
  }

  #itemParts({ parts, sample }: Form, known: Shape | undefined): Form[] {
    const text = parts.find(({ label }) => known?.findField(label)?.shape.from === 'text');
    if (text && parts.every(({ label }) => label))
      return parts.map((it) => ({ ...it, from: it === text ? 'text' : 'field' }));
    const slots = this.template.slotsIn(sample);
    if (parts.length > 0 || slots.length < 2) return parts;
    // `{date} [{category}] {lesson}` has fields with no label, which only a built-in schema can name.
    const shows = {
      date: BARE_SLOT.test(slots[0]!.text) || mentions(slots[0]!.text, 'dates'),
      bracket: /[[【][{<]/.test(sample),
    };
    const leading = (known?.properties ?? []).flatMap((it): Form | [] => {
      const lead = it.schema['x-lead'];
      return lead && shows[lead] ? { ...fieldForm({ label: it.nameIn(this.language), value: '' }), lead } : [];
    });
    return leading.length > 0 ? [...leading, textForm(slots[leading.length]?.text ?? '')] : [];
  }

  /** Whether a copy keeps the text, as it does a standing prompt. */
  #isKept({ sample }: Form): boolean {
    const lines = linesOf(withoutFences(sample));
    const isOwn = (line: string): boolean => this.leftovers.has(plainText(line)) || this.template.isOpen(line);
    return lines.length > 0 && !lines.some(isOwn) && !sample.includes(MASK) && readNone(sample) === undefined;
  }
}
