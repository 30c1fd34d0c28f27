// The template's own text that a filled copy may not keep.
import { type Entry, firstLine } from '../document/entries.ts';
import { hasContent, isInCodeSpan } from '../document/entry-text.ts';
import { readNone } from '../document/scalars.ts';
import { wordAround } from '../document/slots.ts';
import { LONGEST_TEMPLATE_TEXT, plainText } from '../document/template-text.ts';
import { MASK as SECRET_MASK } from '../secrets/redact.ts';
import { type KnownNames, roleOf } from './known.ts';
import { nameOf, readFields } from './labels.ts';
import { cellsOf, rowsAsFields } from './tables.ts';
import { isStandIn, seriesAmong, type Template } from './template.ts';
import { isInstruction, isNamed, opensWith } from './wording.ts';

/** Braces in code are a slot only around a few plain words. */
const SLOT_IN_CODE = /^\{\{?[^{}:="'`;,$()]+\}\}?$/;

export function findLeftovers(entries: Entry[], template: Template, known: KnownNames): string[] {
  const { markdown } = template;
  const found = new Set<string>();
  const add = (text: string): void => {
    const plain = text.length <= LONGEST_TEMPLATE_TEXT ? plainText(text) : '';
    if (plain && !plain.includes(SECRET_MASK) && readNone(plain) === undefined) found.add(plain);
  };
  const lines = template.linesOf(entries).map((line) => template.textOf(line));
  const values = lines.flatMap((line) => readFields(line, template).map(({ value }) => value));
  // With no slots, a template says in words what belongs in a section. A note that is already filled has values.
  const speaksInWords =
    lines.filter((line) => template.slotsIn(line).length > 0).length < 2 &&
    values.filter((value) => !template.isOpen(value)).length * 2 <= values.length;

  function inCode(code: string): void {
    const slots = template.slotsIn(code);
    if (slots.some(({ text }) => text === code.trim() || SLOT_IN_CODE.test(text))) add(code);
  }

  function inLine(line: string): void {
    const slots = template.slotsIn(line);
    for (const slot of slots.filter(({ start }) => !isInCodeSpan(line, start))) {
      const { start, end } = wordAround(line, slot) ?? slot;
      add(line.slice(start, end));
    }
    for (const [, code] of line.matchAll(/`([^`]+)`/g)) inCode(code!);
    const value = readFields(line, template)[0]?.value;
    const isAsked = value !== undefined && (isInstruction(plainText(value)) || /[?？]$/.test(value));
    if (slots.length === 0 && (isStandIn(value ?? line) || isAsked)) add(value ?? line);
  }

  /** A lone row with no slot is an example. */
  function inTable(table: Entry): void {
    const [heads, ...rows] = cellsOf(table, template) as [string[], ...string[][]];
    const isExample = rows.length === 1 && !rows[0]!.some((cell) => cell && template.isOpen(cell));
    if (isExample && rows[0]!.every(Boolean) && !rowsAsFields(heads, rows, template))
      add(markdown.slice(table.children[1]!));
    seriesAmong(rows.flat().filter((cell) => /\D/.test(cell))).forEach(add);
  }

  /** Words that stand alone in a section ask for something, unless they read as a standing rule. */
  function inSection({ children: [title, ...body] }: Entry): void {
    const shown = body.filter((entry) => hasContent(entry, markdown.text));
    if (shown.some((entry) => entry.checked !== undefined || !['line', 'item', 'quote'].includes(entry.kind))) return;
    const texts = template.linesOf(shown).map((line) => template.textOf(line));
    if (
      texts.length === 0 ||
      texts.some((text) => template.slotsIn(text).length > 0 || readFields(text, template).length > 0)
    )
      return;
    const opening = plainText(texts[0]!);
    const role = roleOf(known.find(nameOf(template.textOf(title)), undefined));
    const isAsking = isInstruction(opening) || /[?？]$/.test(opening) || /^(?:_[^_]+_|\*[^*]+\*)$/.test(texts[0]!);
    const isVague = !opensWith(opening, 'standingOpenings') && !texts.some((text) => /`|\w\.md\b/.test(text));
    const isLoneLine = role !== undefined && texts.length === 1 && shown[0]!.kind !== 'item';
    if (role !== 'notes' && (isAsking || (isVague && (speaksInWords || isLoneLine)))) texts.forEach(add);
  }

  function visit(siblings: Entry[]): void {
    const leads = siblings.filter(({ kind }) => kind === 'item').map((it) => template.textOf(firstLine(it)));
    seriesAmong(leads.filter((lead) => !template.isOpen(lead))).forEach(add);
    for (const entry of siblings) {
      if (entry.kind === 'heading' && isNamed(markdown.titleOf(entry), 'guidanceHeadings')) continue;
      if (entry.kind === 'line') inLine(template.textOf(entry));
      else if (entry.kind === 'code')
        markdown
          .slice(entry)
          .split('\n')
          .forEach((line) => inCode(line.slice(0, LONGEST_TEMPLATE_TEXT)));
      else if (entry.kind === 'table') inTable(entry);
      else if (entry.kind === 'heading' && entry.depth! > 1) inSection(entry);
      visit(entry.children);
    }
  }
  visit(entries);
  return [...found];
}
