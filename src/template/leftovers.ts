// The template's own text that a filled copy may not keep.
import { codeIn, isInCode } from '../markdown/code.ts';
import { type Entry, firstLine } from '../markdown/entries.ts';
import { hasContent } from '../markdown/entry-text.ts';
import { wordAround } from '../read/placeholders.ts';
import { readNone } from '../read/scalars.ts';
import { LONGEST_TEMPLATE_TEXT, plainText } from '../read/template-text.ts';
import { MASK } from '../secrets/redact.ts';
import { roleOf } from './known.ts';
import { nameOf, readFields } from './labels.ts';
import { cellsOf, rowsAsFields } from './tables.ts';
import { BARE_SLOT, isStandIn, type Template } from './template.ts';
import { isInstruction, opensWith, seriesAmong } from './wording.ts';

/** Braces in code are a slot only around a few plain words. */
const SLOT_IN_CODE = /^\{\{?[^{}:="'`;,$()]+\}\}?$/;
const LONGEST_SLOTTED_LINE = 160;
const QUESTION = /[?？]$/;

/** `isFilled` is set for a finished note that serves as a template. */
export function findLeftovers(entries: Entry[], template: Template): { texts: string[]; isFilled: boolean } {
  const all = flatten(entries, template);
  const style = styleOf(all, template);
  const lines = all.filter(({ kind }) => kind === 'line').map((line) => template.textOf(line));
  const asides = lines.filter((line) => readFields(line, template).length === 0 && /[:：]/.test(line));
  const found = all.flatMap((entry) => {
    if (entry.kind === 'line' || (entry.kind === 'html' && template.textOf(entry).startsWith('[')))
      return inLine(entry, template, asides);
    if (entry.kind === 'code')
      return template
        .textOf(entry)
        .split('\n')
        .filter((line) => isSlotted(line, template));
    if (entry.kind === 'table') return inTable(entry, template, style);
    const series = inSeries(entry.children, template);
    return entry.kind === 'heading' ? [...series, ...inSection(entry, template, style)] : series;
  });
  const texts = [...inSeries(entries, template), ...found]
    .filter((text) => text.length <= LONGEST_TEMPLATE_TEXT)
    .map(plainText);
  const isOwn = (text: string): boolean => text !== '' && !text.includes(MASK) && readNone(text) === undefined;
  return { texts: [...new Set(texts)].filter(isOwn), isFilled: style === 'filled' };
}

function flatten(entries: Entry[], template: Template): Entry[] {
  return entries.flatMap((entry) => (template.isGuidance(entry) ? [] : [entry, ...flatten(entry.children, template)]));
}

/** A template marks its places with slots, or says in words what belongs there, or is a note that is already filled. */
type Style = 'slots' | 'words' | 'filled';

function styleOf(entries: Entry[], template: Template): Style {
  const headings = entries.filter(({ kind }) => kind === 'heading');
  const titles = new Set(headings.map(({ children }) => children[0]));
  const lines = entries.filter((it) => it.kind === 'line' && !titles.has(it)).map((line) => template.textOf(line));
  const slotted = lines.filter((line) => template.slotsIn(line).length > 0);
  if (slotted.length > 0) {
    const inFieldsOnly = slotted.every((line) => readFields(line, template).length > 0);
    return inFieldsOnly && headings.filter((it) => proseOf(it, template).length > 0).length > 1 ? 'words' : 'slots';
  }
  if ([...titles].some((title) => BARE_SLOT.test(template.textOf(title)))) return 'words';
  const values = lines.flatMap((line) => readFields(line, template).map(({ value }) => value));
  const hasValues = values.filter((value) => !template.isOpen(value)).length * 2 > values.length;
  return hasValues || lines.some((line) => /\b20\d\d-\d\d-\d\d/.test(line)) ? 'filled' : 'words';
}

/** `asides` are the lines with a colon that are no fields, such as a legend. */
function inLine(entry: Entry, template: Template, asides: string[]): string[] {
  const line = template.textOf(entry);
  const slots = template.slotsIn(line);
  // A paragraph of instructions only mentions its slots, which a copy may do as well.
  if (slots.length > 0 && line.length > LONGEST_SLOTTED_LINE && isInstruction(line)) return [line];
  const inProse = slots
    .filter(({ start }) => !isInCode(line, start))
    .map((slot) => wordAround(line, slot) ?? slot)
    .map(({ start, end }) => line.slice(start, end));
  const inCode = codeIn(line)
    .map(({ value }) => value)
    .filter((code) => isSlotted(code, template));
  const value = readFields(line, template)[0]?.value;
  const isAsked = value !== undefined && (isInstruction(plainText(value)) || QUESTION.test(value));
  const isAside = entry.continues && value === undefined && /^[(（]/.test(line);
  const own = value === undefined || asides.some((it) => it.endsWith(value)) ? line : value;
  const whole = slots.length === 0 && !isAside && (isAsked || isStandIn(value ?? line)) && value !== '' ? [own] : [];
  return [...inProse, ...inCode, ...whole];
}

function isSlotted(code: string, template: Template): boolean {
  return template
    .slotsIn(code)
    .some(({ text }) => (text === code.trim() && !text.startsWith('{')) || SLOT_IN_CODE.test(text));
}

function inSeries(siblings: Entry[], template: Template): string[] {
  const leads = siblings.filter(({ kind }) => kind === 'item').map((item) => template.textOf(firstLine(item)));
  return [...seriesAmong(leads.filter((lead) => !template.isOpen(lead)))];
}

/** Rows with no slot are examples where there is just one, or where they are counted up. */
function inTable(table: Entry, template: Template, style: Style): string[] {
  const [heads, ...rows] = cellsOf(table, template) as [string[], ...string[][]];
  if (style === 'filled' || rowsAsFields(heads, rows, template)) return [];
  const texts = table.children
    .slice(1)
    .filter((_, index) => !rows[index]!.some((cell) => template.isOpen(cell) || readNone(cell) !== undefined))
    .map((row) => template.textOf(row));
  return rows.length === 1 ? texts : [...seriesAmong(texts)];
}

/** Words that stand alone in a section ask for something, unless they read as a standing rule. */
function inSection(heading: Entry, template: Template, style: Style): string[] {
  const texts = proseOf(heading, template);
  const role = roleOf(template.known().find(nameOf(template.textOf(heading.children[0])), undefined));
  if (texts.length === 0 || role === 'notes' || style === 'filled') return [];
  const opening = plainText(texts[0]!);
  const isAsking = isInstruction(opening) || QUESTION.test(opening) || /^(?:_[^_]+_|\*[^*]+\*)$/.test(texts[0]!);
  const isVague = !opensWith(opening, 'standingOpenings') && !texts.some((text) => /`|\w\.md\b/.test(text));
  const isLoneLine = role !== undefined && texts.length === 1 && !heading.children.some(({ kind }) => kind === 'item');
  return isAsking || (isVague && (style === 'words' || isLoneLine)) ? texts : [];
}

/** A section's lines, if it holds nothing but plain words: no slot, field, checkbox, table or code. */
function proseOf({ children: [, ...body] }: Entry, template: Template): string[] {
  // What follows a rule is the page's footer.
  const end = body.findIndex(({ kind }) => kind === 'rule');
  const shown = (end < 0 ? body : body.slice(0, end)).filter((entry) => hasContent(entry, template.markdown.text));
  if (shown.some((entry) => entry.checked !== undefined || !['line', 'item', 'quote'].includes(entry.kind))) return [];
  const texts = template.linesOf(shown).map((line) => template.textOf(line));
  return texts.some((text) => template.slotsIn(text).length > 0 || readFields(text, template).length > 0) ? [] : texts;
}
