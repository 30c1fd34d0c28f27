// Reads what stands under a heading of a template as a form: which fields, items and columns it asks for.
import { type Entry, firstLine } from '../markdown/entries.ts';
import { commentsIn, hasContent } from '../markdown/entry-text.ts';
import { readNone } from '../read/scalars.ts';
import { plainText } from '../read/template-text.ts';
import { type Body, fieldForm, type Form, textForm, withoutRepeats } from './form.ts';
import { isLabel, type Labelled, nameOf, readFields, splitLine } from './labels.ts';
import { isMarker } from './markers.ts';
import { readTable } from './tables.ts';
import type { Template } from './template.ts';
import { mentions, numberedAmong, seriesAmong } from './wording.ts';

const DEEPEST = 4;

export function readBody(entries: Entry[], template: Template, from?: Form['from'], depth = 0): Body {
  const { text } = template.markdown;
  const comment = entries
    .filter((entry) => entry.kind === 'html')
    .flatMap((entry) => commentsIn(template.markdown.slice(entry)))
    .find((it) => !isMarker(it) && !/^(?:\w*lint|prettier)\b/.test(it));
  const shown = entries
    .flatMap((entry) => (entry.kind === 'quote' ? entry.children : entry))
    .filter((entry) => entry.kind === 'item' || entry.kind === 'table' || hasContent(entry, text));
  const { named, rest } = depth < DEEPEST ? takeNamed(shown, template, from, depth) : { named: [], rest: shown };
  const own = readUnnamed(rest, template, depth);
  const isOptional = rest.some((it) => it.kind === 'line' && mentions(plainText(template.textOf(it)), 'removals'));
  const parts = withoutRepeats(named);
  if (parts.length === 0) return { ...own, comment, isOptional };

  // A label that opens several examples, or one with fields below it, names an item and not a field.
  const [lead, ...others] = parts as [Form, ...Form[]];
  const leadsItems =
    lead.from === 'field' && !own.layout && (lead.repeats ?? (others.length === 0 && hasOwnText(lead)));
  if (leadsItems && others.every((it) => it.from === 'field')) {
    const fields = [...lead.parts.filter((it) => it.from !== 'text'), ...others];
    const ofItem = withoutRepeats([textForm(lead.sample, lead.label), ...fields]);
    return { sample: lead.sample, comment, isOptional, layout: 'bullets', parts: ofItem };
  }
  const isAsked = own.layout !== undefined || (own.sample !== '' && template.isOpen(own.sample));
  if (isAsked) parts.unshift({ ...own, label: '', from: 'text', isOptional: true });
  return { sample: '', comment, isOptional, parts };
}

function hasOwnText({ parts, sample, layout }: Form): boolean {
  return sample !== '' && parts.length > 0 && !layout;
}

/** Sorts entries into subsections and fields, and what has no name. */
function takeNamed(
  entries: Entry[],
  template: Template,
  within: Form['from'] | undefined,
  depth: number,
): { named: Form[]; rest: Entry[] } {
  const numbered = numberedAmong(entries.map((it) => (it.kind === 'heading' ? template.textOf(it.children[0]) : '')));
  const fieldsOf = (entry: Entry): Labelled[] => {
    const line = template.textOf(firstLine(entry));
    if (entry.kind === 'heading')
      return isLabel(line, template) && !numbered.has(line) ? [{ label: line, value: '' }] : [];
    if (entry.checked !== undefined || isNumbered(entry, template)) return [];
    const isBoldName = entry.kind === 'line' && /^\*\*[^*:：]+\*\*$/.test(line) && isLabel(line, template);
    return isBoldName ? [{ label: line, value: '' }] : readFields(line, template);
  };
  const all = entries.map(fieldsOf);
  const series = seriesAmong(all.map((fields) => fields[0]?.label ?? ''));
  const labelled = all.map((fields) => (series.has(fields[0]?.label ?? '') ? [] : fields));

  const isAlone = labelled.flat().length === 1 && within === 'section';

  const named: Form[] = [];
  const rest: Entry[] = [];
  for (let index = 0; index < entries.length; index++) {
    const [entry, [field, ...inline]] = [entries[index]!, labelled[index]!];
    const rows = entry.kind === 'table' ? readTable(entry, template) : undefined;
    if (rows && !rows.layout) named.push(...rows.parts);
    else if (template.isGuidance(entry)) continue;
    else if (!field || isSentence(entry, field, template) || (isAlone && isLeadIn(entry, field, template)))
      rest.push(entry);
    else {
      // A label alone on its line takes the blocks below it, unless it only groups further fields.
      const standsAlone = entry.kind === 'line' && !field.value;
      let end = index + 1;
      while (standsAlone && labelled[end]?.length === 0 && entries[end]!.kind !== 'heading') end++;
      const groupsFields = standsAlone && end === index + 1 && entries[end]?.kind === 'item';
      const below = [...entry.children.slice(1), ...entries.slice(index + 1, end)];
      index = end - 1;
      if (groupsFields) continue;
      const from = entry.kind === 'heading' ? 'section' : 'field';
      const body = readBody(below, template, from, depth + 1);
      const comment = commentsIn(template.markdown.slice(firstLine(entry)!))[0] ?? body.comment;
      named.push(withValue({ ...body, label: field.label, from, comment }, field.value), ...inline.map(fieldForm));
    }
  }
  return { named, rest };
}

function withValue(form: Form, value: string): Form {
  if (!value) return form;
  const fields = form.layout ? [] : form.parts.filter((it) => it.from !== 'text');
  return { ...form, sample: value, layout: undefined, parts: fields.length > 0 ? [textForm(value), ...fields] : [] };
}

/** "Note: keep this file short." and "Things to keep in mind:" are prose. */
function isSentence(entry: Entry, { label, value }: Labelled, template: Template): boolean {
  const isLong = !/^[*_]/.test(label) && /(?:\S+ ){3}|[\u3040-\u9fff]{8}/.test(nameOf(label));
  if (value === '') return entry.kind === 'line' && isLong;
  if (template.isOpen(value)) return false;
  return (
    (isLong && readNone(value) === undefined) || (entry.kind === 'line' && (value.length > 60 || /[.。!]$/.test(value)))
  );
}

/** With no other field beside it, "Start with: {action}" only suggests how to begin. */
function isLeadIn(entry: Entry, { label }: Labelled, template: Template): boolean {
  return entry.kind === 'line' && /^\w+ /.test(label) && !template.known().find(nameOf(label), undefined);
}

/** The entries that are no fields: a table, a list of examples, or text. */
function readUnnamed(entries: Entry[], template: Template, depth: number): Body {
  const tables = entries.filter((entry) => entry.kind === 'table');
  const items = entries.filter((entry) => entry.kind === 'item' || entry.kind === 'heading');
  if (tables.length === 1 && items.length === 0) return readTable(tables[0]!, template);
  if (items.length === 0 || tables.length > 0) {
    const lines = entries.map((entry) => template.textOf(entry));
    const open = lines.find((line) => template.isOpen(line) && !line.includes('\n'));
    return { sample: open ?? lines.join('\n'), parts: [] };
  }

  const examples = items.map((item) => {
    const [own, ...inline] = splitLine(template.textOf(firstLine(item)), template) as [Labelled, ...Labelled[]];
    const nested = depth < DEEPEST ? takeNamed(item.children.slice(1), template, 'field', depth + 1).named : [];
    // Under an example's heading, a field with no slot may be part of the example.
    const asField = (it: Form): Form => ({
      ...it,
      from: 'field',
      isRecommended: item.kind === 'heading' && template.slotsIn(it.sample).length === 0,
    });
    return { own, fields: [...inline.map(fieldForm), ...nested.map(asField)] };
  });
  const { value: sample } = examples[0]!.own;
  const fields = withoutRepeats(examples.flatMap((it) => it.fields));
  const hasSteps = items.some(
    (it) => it.kind === 'heading' && it.children.some(({ checked }) => checked !== undefined),
  );
  const layout = hasSteps ? 'headings' : isNumbered(items[0]!, template) ? 'numbered' : 'bullets';
  return { sample, layout, parts: fields.length > 0 ? [textForm(sample), ...fields] : [] };
}

function isNumbered(entry: Entry, { markdown }: Template): boolean {
  return entry.kind === 'item' && /\d/.test(markdown.text[entry.start]!);
}
