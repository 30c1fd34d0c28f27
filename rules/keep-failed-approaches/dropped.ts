// Which ruled-out approaches a new version of a document has lost.
import type { Document } from '../../src/read/document.ts';
import { withoutComments } from '../../src/markdown/entry-text.ts';
import { blankOut } from '../../src/base/text.ts';
import { type Approach, approachesOf } from '../../src/claims/approaches.ts';
import { plainText } from '../../src/claims/plain-text.ts';
import { languageOf } from '../../src/language/detect.ts';
import { isSameTask } from './same-task.ts';
import { coverage, type Wording, WordingIndex, wordingOf } from '../../src/language/similarity.ts';

/** The shares of words that make a new item a rewording, and a new line elsewhere the same approach. */
const REWORDED = 0.4;
const MOVED = 0.75;

interface Passage {
  wording: Wording;
  /** Whether it stands among the ruled-out approaches. */
  isItem: boolean;
}

export function droppedApproaches(previous: Document, document: Document): Approach[] {
  const [before, now] = [approachesOf(previous), approachesOf(document)];
  const [wasThere, isThere] = [before, now].map((all) => new Set(all.map(textOf))) as [Set<string>, Set<string>];
  const names = new Set(now.map(({ what }) => what));
  const missing = before.filter((it) => !isThere.has(textOf(it)) && !names.has(it.what));
  if (missing.length === 0 || !isSameTask(previous, document)) return [];

  const index = new WordingIndex<Passage>();
  const add = (text: string, isItem: boolean): void => {
    const wording = wordingOf(text);
    index.add(wording, { wording, isItem });
  };
  // An item that did not change stands for itself, however like its lost neighbour it is.
  const added = now.map(textOf).filter((text) => !wasThere.has(text));
  for (const text of added) add(text, true);
  const oldLines = new Set(linesElsewhere(previous, before));
  for (const line of linesElsewhere(document, now)) {
    if (!oldLines.has(line)) add(plainText(line), false);
  }

  const languages = new Set(added.map(languageOf));
  const isTranslated = (it: Approach): boolean =>
    added.length >= missing.length && !languages.has(languageOf(textOf(it)));
  return missing.filter((approach) => {
    const [what, whole] = [wordingOf(approach.what), wordingOf(textOf(approach))];
    if (what.weight === 0 || isTranslated(approach)) return false;
    return !index.candidates(whole).some((passage) => records(passage, what, whole));
  });
}

function textOf({ what, why }: Approach): string {
  return what + why;
}

function records({ wording, isItem }: Passage, what: Wording, whole: Wording): boolean {
  if (!isItem) return coverage(what, wording) >= MOVED;
  return Math.max(coverage(what, wording), coverage(whole, wording), coverage(wording, whole)) >= REWORDED;
}

/** Where an approach may have moved to. Among the next actions it is not on record: it is being tried again. */
function linesElsewhere(document: Document, approaches: Approach[]): string[] {
  const { text } = document.markdown;
  const spans = [...approaches.map(({ part }) => part), ...document.withRole('next-action')].map(({ span }) => span);
  let rest = '';
  for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
    if (start >= rest.length) rest += text.slice(rest.length, start) + blankOut(text.slice(start, end));
  }
  const lines = withoutComments(rest + text.slice(rest.length)).split('\n');
  return lines.map((line) => line.trim()).filter(Boolean);
}
