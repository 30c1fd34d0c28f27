// A next step that has no name above it, only a sentence such as "Next, ship it."
import { words } from '../../language/languages.ts';
import { isInCode } from '../../markdown/code.ts';
import { type Entry, newEntry, trimmed } from '../../markdown/entries.ts';
import type { Markdown } from '../../markdown/markdown.ts';

/** A longer note with no known word for it is mostly a manual, or says it in words of its own. */
const LONGEST_WITHOUT_NEXT_STEP = 1500;
/** In characters, on average, for a language that the word lists cover. */
const MOST_BETWEEN_COMMON_WORDS = 500;
const nextSentences = words('freeform.nextSentence').within(
  (any) => `((?<![^\\n])[^\\w\\n]{0,8}?|[.!;] |[。；！])${any}(?=[^]{3})`,
);

/** Whether a next step may stand where it cannot be picked out: in a long note, in mid-sentence, or in another language. */
export function mayHideNextStep({ text }: Markdown): boolean {
  if (text.length > LONGEST_WITHOUT_NEXT_STEP) return true;
  if (nextSentences.isIn(text) || words('freeform.nextPhrase').isIn(text)) return true;
  return words('freeform.commonWords').allIn(text).length < Math.floor(text.length / MOST_BETWEEN_COMMON_WORDS);
}

/** Code is read too, since some notes are one fenced prompt. */
export function nextSentence(prose: Entry[], { text }: Markdown): Entry[] {
  for (const entry of prose) {
    const rest = text.slice(entry.start, entry.end);
    const [match] = nextSentences.matchesIn(rest);
    if (!match) continue;
    const index = match.index + match[1]!.length;
    if (entry.kind !== 'code' && isInCode(rest, index)) continue;
    const lineEnd = rest.indexOf('\n', index);
    const span = { start: entry.start + index, end: lineEnd < 0 ? entry.end : entry.start + lineEnd };
    // "Next steps" with nothing after it gives none.
    if (!/[^\s*_:：]/.test(text.slice(entry.start + match.index + match[0].length, span.end))) continue;
    return [newEntry('line', trimmed(text, span))];
  }
  return [];
}
