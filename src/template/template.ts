import { once } from '../base/memo.ts';
import { LETTERS } from '../language/words.ts';
import type { Entry } from '../markdown/entries.ts';
import { hasContent, withoutComments } from '../markdown/entry-text.ts';
import type { Markdown } from '../markdown/markdown.ts';
import { findSlots, htmlTagsOf, isPlaceholder, type Slot } from '../read/placeholders.ts';
import { readNone } from '../read/scalars.ts';
import { LONGEST_TEMPLATE_TEXT, plainText } from '../read/template-text.ts';
import { KnownNames } from './known.ts';
import { isNamed, mentions, opensWith } from './wording.ts';

/** A slot with no brackets: a date mask, a run of X or a line to write on. */
export const BARE_SLOT =
  /\bYYYY(?:[-/.年]?MM(?:[-/.月]?DD日?)?)?|\b(?:DD.MM|MM.DD).YYYY|\b(?:20)?X{2,}\b|(?<=^|\s)X(?= [a-z])|_{3,}/;
const BRACKETED = /^(?:[(（][^()（）]+[)）]|【[^【】]+】|< [^<>]+ >|\{[^{}:"]+\}|\$\{\w+\}|\[[^[\]]+\])[.。]?$/;
const HTML_TAG = /^<\/?[\w-]+>$/;
/** `[P0]` and `[WIP]` are labels that a copy keeps. */
const TAG = /^\[(?:[A-Z]?\d+|WIP)\]$/;
const PROGRESS_BAR = /^\[[\u2580-\u25ff#=>\s-]+\]$/;

/** A template's text, and how it marks what is to be filled in. */
export class Template {
  readonly known = once(() => new KnownNames(this.markdown.headings.map((it) => this.markdown.titleOf(it))));
  readonly #tags: Set<string>;
  /** The references that the file defines, in their brackets. */
  readonly #links: Set<string>;
  /** Beside `{slots}`, square brackets within a sentence are just text. */
  readonly #prefersBraces: boolean;

  constructor(readonly markdown: Markdown) {
    this.#tags = htmlTagsOf(markdown.text);
    // `[blocker]: [status]` is two slots, though Markdown reads it as a definition.
    this.#links = new Set(
      markdown.links.flatMap((it) => (it.type === 'definition' && !/^[[{]/.test(it.url) ? `[${it.identifier}]` : [])),
    );
    const slots = findSlots(markdown.text, this.#tags).filter(({ start }) => !markdown.isVerbatim(start));
    this.#prefersBraces = slots.filter(({ text }) => text.startsWith('{')).length * 2 > slots.length;
  }

  /** A line's text, without comments. Only the start of a very long one matters. */
  textOf(line: Entry | undefined): string {
    return line ? withoutComments(this.markdown.slice(line).slice(0, LONGEST_TEMPLATE_TEXT * 2)) : '';
  }

  slotsIn(text: string): Slot[] {
    return findSlots(text, this.#tags).filter((slot) => {
      if (!slot.text.startsWith('[')) return true;
      if (this.#links.has(slot.text.toLowerCase()) || PROGRESS_BAR.test(slot.text)) return false;
      const isValue = /(?:^|[:：])[\s*_`]*$/.test(text.slice(0, slot.start)) && !plainText(text.slice(slot.end));
      return isValue || !(this.#prefersBraces || TAG.test(slot.text));
    });
  }

  /** Whether a line or value is there to be replaced. */
  isOpen(text: string): boolean {
    return plainText(text) === '' || this.slotsIn(text).length > 0 || isStandIn(text);
  }

  /** Whether it is a section on how to use the template, whose slots are only mentioned. */
  isGuidance({ kind, children: [title, ...body] }: Entry): boolean {
    const name = kind === 'heading' ? this.textOf(title) : '';
    if (!isNamed(name, 'guidanceHeadings') && !mentions(name, 'guidanceCues')) return false;
    const isSlot = (line: Entry): boolean => this.slotsIn(this.textOf(line))[0]?.start === 0;
    return body.some((entry) => hasContent(entry, this.markdown.text)) && !this.linesOf(body).some(isSlot);
  }

  /** Every line at or below the entries, in order. */
  linesOf(entries: Entry[]): Entry[] {
    return entries.flatMap((entry) => (entry.kind === 'line' ? entry : this.linesOf(entry.children)));
  }
}

/** Whether the text as a whole stands for a value, though it has no slot. */
export function isStandIn(text: string): boolean {
  const plain = plainText(text);
  if (readNone(plain) !== undefined || HTML_TAG.test(plain)) return false;
  // "Write dates as YYYY-MM-DD." only mentions a mask.
  const mask = BARE_SLOT.exec(plain);
  return (
    isPlaceholder(plain) ||
    BRACKETED.test(plain) ||
    (mask !== null && (mask.index === 0 || !/[.。]$/.test(plain))) ||
    mentions(plain, 'samples') ||
    (opensWith(plain, 'sampleOpenings') && !/[:：]$/.test(plain)) ||
    choicesIn(plain).length > 2
  );
}

/** The alternatives of `a | b | c` or `{a/b/c}`. None where the text is a path, or the list is left open. */
export function choicesIn(text: string): string[] {
  const plain = plainText(text);
  const inner =
    BRACKETED.test(plain) || /^(?:\{\{.*\}\}|<.*>)$/.test(plain) ? plain.replace(/^[^\s]\{?|\}?[^\s]$/g, '') : plain;
  const isPath = inner === plain && !/\s\/\s|[^\0-\x7f]/.test(plain);
  const choices = inner.split(/\\?[|｜]/.test(inner) || isPath ? /\\?[|｜]/ : /[/／]/).map((it) => it.trim());
  const isChoice = (it: string): boolean =>
    new RegExp(`^[^\\0-\\x7f]{0,3} ?[a-z${LETTERS}][\\w ${LETTERS}-]{0,19}$`, 'i').test(it);
  const isOpenEnded = /\betc\b|等$|など$|\bpath.to\b/i.test(inner);
  return choices.length > 1 && choices.every(isChoice) && !isOpenEnded ? choices : [];
}
