// The reader of a note that follows no template: it finds each part wherever and however its author put it.
import { once, oncePerObject } from '../../base/memo.ts';
import { hasAny, words } from '../../language/languages.ts';
import type { WordList } from '../../language/words.ts';
import { CODE, maskCode } from '../../markdown/code.ts';
import { type Entry, firstLine, newEntry } from '../../markdown/entries.ts';
import { pieceOf } from '../../markdown/entry-text.ts';
import type { Markdown } from '../../markdown/markdown.ts';
import { readDate } from '../../schema/dates.ts';
import type { Format } from '../../schema/format.ts';
import type { Shape } from '../../schema/shape.ts';
import { claimFields, type Occurrence } from '../fields.ts';
import { type Part, readPart } from '../parts.ts';
import { isPlaceholder } from '../placeholders.ts';
import { Reading } from '../reading.ts';
import type { Layout } from '../sections.ts';
import { earlierEntries } from './log.ts';
import { namesThePast } from './meaning.ts';
import { Mentions } from './mentions.ts';
import { layOutFreely, mayHideNextStep, SectionFinder } from './sections.ts';

/** A value that stands alone, or is set off from its remark. */
const SET_OFF = /^(?:$|[(（,，;；。、·|@→]|[-–—]\s)/;
/** A second value follows, as in "`main` (stable), `dev` (work)". */
const ANOTHER = /^(?:[(（][^()（）]*[)）])? ?(?:[,/、，+&]|and|or) ?`/;

export class FreeformReading extends Reading {
  override readonly isFreeProse = true;
  readonly #earlier = once(() => earlierEntries(this.markdown, this.layout.title));

  constructor(markdown: Markdown, format: Format) {
    const mentions = new Mentions(markdown, format.root);
    super(markdown, format, layOutFreely(mentions, markdown, format));
    const { root, layout } = this;
    const finder = new SectionFinder(mentions, layout, root, markdown);
    for (const shape of format.sections) {
      const index = root.children.findIndex((part) => part.shape === shape);
      // Only the sections that tell of the work are read more closely than a form's.
      const part = index < 0 || shape.role ? finder.read(shape) : undefined;
      if (part && index >= 0) root.children[index] = part;
      else if (part) this.#addStray(part);
    }
    const wanted = root.shape.properties.filter((shape) => !root.children.some((part) => part.shape === shape));
    for (const [shape, occurrences] of findFields(wanted, root.shape, layout, markdown)) {
      this.#addStray(readPart(shape, occurrences, root, markdown.text));
    }
    root.children.forEach(relax);
  }

  override isInEarlierEntry(offset: number): boolean {
    return this.#earlier()[offset] === 1;
  }

  override mayHide({ role }: Shape): boolean {
    return role === 'next-action' && mayHideNextStep(this.markdown);
  }

  #addStray(part: Part): void {
    // `Branch: fix/<issue>` in the body of a note states a convention.
    if (!part.placeholder || isPlaceholder(part.text)) this.root.children.push(part);
  }
}

/** Its author promised no form, so what a form would call a fault only makes a value less sure. */
function relax(part: Part): void {
  part.isExcused = part.shape.isDate || part.value === undefined;
  part.isDoubtful = part.conflict !== undefined || isOtherThanItSeems(part);
  part.conflict = undefined;
  part.children.forEach(relax);
}

function isOtherThanItSeems({ shape: { role }, value, text, valueRemark: remark = '' }: Part): boolean {
  if (typeof value !== 'string') return false;
  // Digits alone are more likely a date than a commit.
  if (role !== 'branch') return role === 'commit' && /^\d{8,14}$/.test(value);
  const name = value.replace(/^refs\/heads\//, '');
  const isName = /^[`*]/.test(text) || /\w[/_-]\w/.test(name) || (SET_OFF.test(remark) && /^[\w.]+$/.test(name));
  const isPast =
    words('mentions.pastBranch').isIn(remark) && !hasAny(remark, 'claims.denied', 'claims.supposed', 'claims.general');
  return !isName || ANOTHER.test(remark) || isPast;
}

const LAST_DATE = /(?<![\d-])\d{4}[-/年]\d\d?[-/月]\d\d?日?(?=[)）]?$)/;

/** The date, branch and other fields, where no line at the note's top gives them. */
function findFields(wanted: Shape[], root: Shape, layout: Layout, markdown: Markdown): Map<Shape, Occurrence[]> {
  const current = layout.sections.filter(({ heading }) => !namesThePast(markdown.titleOf(heading)));
  const aboutState = current.filter(({ heading }, index) => index === 0 || root.hasCueIn(markdown.titleOf(heading)));
  const state = aboutState.flatMap(({ content }) => withoutPast(content, markdown));
  const taken = root.properties.filter((shape) => !wanted.includes(shape));
  const found = claimFields(root, state, markdown.text, taken).fields;

  for (const shape of wanted.filter((it) => it.from === 'field' && !found.has(it))) {
    let content: Entry[] = [];
    if (shape.role === 'updated') content = dateInTitle(layout, markdown);
    else if (shape.cue) content = afterCue(shape.cue, [...layout.preamble, ...state], markdown);
    if (content[0]) found.set(shape, [{ anchor: content[0], content }]);
  }
  return found;
}

function withoutPast(entries: Entry[], markdown: Markdown): Entry[] {
  return entries.filter((entry) => entry.kind !== 'heading' || !namesThePast(markdown.titleOf(entry)));
}

function dateInTitle({ title }: Layout, markdown: Markdown): Entry[] {
  const match = title && LAST_DATE.exec(markdown.titleOf(title));
  if (!match || !readDate(match[0])?.date) return [];
  const start = title.children[0]!.start + match.index;
  return [newEntry('line', { start, end: start + match[0].length })];
}

const clauseOf = oncePerObject((cue: WordList) =>
  cue.within((any) => `(?:^|[.,;·] |[。，；])[*_]{0,2}${any}[*_]{0,2} ?(?=${CODE}+(?:$| ?[.,;(（。，；·@—]| at ))`),
);

/** A code span that ends a clause such as "On branch `main`", where that opens a sentence. */
function afterCue(cue: WordList, entries: Entry[], markdown: Markdown): Entry[] {
  const clause = clauseOf(cue);
  for (const line of entries.flatMap((entry) => (entry.kind === 'quote' ? entry.children : entry)).map(firstLine)) {
    const text = line ? markdown.slice(line) : '';
    const [match] = cue.isIn(text) ? clause.matchesIn(maskCode(text)) : [];
    if (line && match)
      return [pieceOf(line, { start: line.start + match.index + match[0].length, end: line.end }, markdown.text)];
  }
  return [];
}
