// The date, branch and other fields of a free note, where no line at its top gives them.
import { oncePerObject } from '../../base/memo.ts';
import type { WordList } from '../../language/words.ts';
import { CODE, maskCode } from '../../markdown/code.ts';
import { type Entry, firstLine, newEntry } from '../../markdown/entries.ts';
import { pieceOf } from '../../markdown/entry-text.ts';
import type { Markdown } from '../../markdown/markdown.ts';
import { readDate } from '../../schema/dates.ts';
import type { Shape } from '../../schema/shape.ts';
import { claimFields, type Occurrence } from '../fields.ts';
import type { Layout } from '../sections.ts';
import { namesThePast } from './meaning.ts';

const LAST_DATE = /(?<![\d-])\d{4}[-/年]\d\d?[-/月]\d\d?日?(?=[)）]?$)/;

export function findFields(wanted: Shape[], root: Shape, layout: Layout, markdown: Markdown): Map<Shape, Occurrence[]> {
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
