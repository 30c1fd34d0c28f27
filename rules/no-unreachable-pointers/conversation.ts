import type { Span } from '../../src/base/text.ts';
import type { Role } from '../../src/generated/annotations.ts';
import { words } from '../../src/language/languages.ts';
import { isQuoted } from '../../src/markdown/prose.ts';
import type { Document } from '../../src/read/document.ts';

/** Where the reader has to act on what is meant. */
const ROLES: Role[] = ['next-action', 'task', 'in-progress', 'step'];
/** A longer item says what was agreed. */
const LONGEST = 80;
const EXPLAINS = /`|\]\(|[:：(（—]|\s-\s|\w[./]\w/;

const option = words('damage.options').within(
  (any) => `${any} ?[a-d1-4](?![\\w-]|\\.\\d)|${any}${words('damage.optionNumbers').source}`,
);

export function conversationPointers(document: Document): Span[] {
  const { markdown } = document;
  const found = words('damage.conversation')
    .spansIn(markdown.text)
    .filter((it) => !markdown.isVerbatim(it.start) && !isQuoted(markdown, it));
  const lines = new Set(found.map(({ start }) => markdown.source.point(start).line));
  const items = ROLES.flatMap((role) => document.items(role)).filter(
    ({ text }) => text.length <= LONGEST && !EXPLAINS.test(text),
  );
  let choices: number | undefined;
  for (const { span } of items) {
    const text = markdown.slice(span);
    // An option is explained if the note speaks of options anywhere else.
    const named = option.allIn(text).find((it) => !/ [a-d]$/.test(it));
    const isUnexplained = named && (choices ??= words('damage.options').allIn(markdown.text).length) === 1;
    const pointer = words('damage.agreed').allIn(text)[0] ?? (isUnexplained ? named : undefined);
    const start = span.start + text.indexOf(pointer ?? '');
    if (pointer && !lines.has(markdown.source.point(start).line)) found.push({ start, end: start + pointer.length });
  }
  return found;
}
