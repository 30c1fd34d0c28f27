import type { Span } from '../src/base/text.ts';
import { defineRule } from '../src/engine/define-rule.ts';
import { MEMORY_INDEX } from '../src/engine/examples.ts';
import { spanOf } from '../src/markdown/entries.ts';
import type { Markdown } from '../src/markdown/markdown.ts';

export default defineRule(
  {
    id: 'load-limit',
    severity: 'error',
    summary: 'The file is no longer than what its reader loads.',
    why: 'Claude Code drops the rest of a memory index, so what is written there is forgotten. Front matter and comments on lines of their own do not count.',
    examples: [
      MEMORY_INDEX.bad('more than 200 lines', '201:1-201:77', [
        '# Memory index\n',
        `# Memory index${'\n'.repeat(199)}`,
      ]),
      MEMORY_INDEX.good('a comment', ['# Memory index\n', '# Memory index\n<!-- Sorted. -->\n']),
    ],
  },
  ({ document: { format, markdown }, report }) => {
    const limit = format.traits.loaded;
    if (!limit) return;
    const lines = loadedLines(markdown);
    const [unit, room = Infinity] = limit.units ? ['characters', limit.units] : ['bytes', limit.bytes];
    const sizeOf = (text: string): number => (limit.units ? text.length : Buffer.byteLength(text));
    let total = 0;
    const over = lines.findIndex((line) => (total += sizeOf(markdown.source.rawSlice(line))) > room);
    const isOver = over >= 0 && over < limit.lines;
    const line = lines[isOver ? over : limit.lines];
    if (!line) return;
    const whole = lines.reduce((sum, it) => sum + sizeOf(markdown.source.rawSlice(it)), 0);
    const [size, most] = (isOver ? [whole, room] : [lines.length, limit.lines]).map((it) => it.toLocaleString('en'));
    report({
      span: markdown.source.lineAt(line.start),
      message: `The file has ${size} ${isOver ? unit : 'lines'}, but only the first ${most} are loaded`,
      hint: 'What stands from here on is dropped. Keep each entry to a line, and move details to files of their own.',
    });
  },
);

/** Each with its line end. */
function loadedLines({ source, tree, comments, frontMatter }: Markdown): Span[] {
  const blocks = new Set<unknown>(tree.children);
  const skipped = comments.filter((it) => blocks.has(it) && it.value.trimEnd().endsWith('-->')).map(spanOf);
  if (frontMatter) skipped.unshift(frontMatter.span);
  const length = source.text.trimEnd().length;
  const lines: Span[] = [];
  for (let start = 0, next = 0; start < length;) {
    const end = source.text.indexOf('\n', start) + 1 || source.text.length;
    while (next < skipped.length && skipped[next]!.end <= start) next++;
    if (end <= (skipped[next]?.start ?? end)) lines.push({ start, end });
    start = end;
  }
  return lines;
}
