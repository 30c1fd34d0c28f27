import data from '../schemas/data/damage.json' with { type: 'json' };
import { once } from '../src/base/memo.ts';
import { escapeRegExp, quote, type Span } from '../src/base/text.ts';
import { defineRule } from '../src/engine/define-rule.ts';
import { A_REASON, CONTINUE } from '../src/engine/examples.ts';
import type { Markdown } from '../src/markdown/markdown.ts';

const REACH = 200;
// Built at run time, so that an agent can rewrite this file without ending its own tool call.
const CLOSER = ['<', '/parameter>'].join('');

const tags = once(() => {
  const name = `(?:\\w{1,12}:|[|｜]\\w{1,12}[|｜])?(?:${[...data.toolTags, ...data.commonTags].join('|')})`;
  const tag = `</?${name}(?:=[\\w.-]{1,80}| name="[^"\\n]{1,80}"[^<>\\n]{0,40})?>`;
  const token = `<[|｜](?:${data.tokens.join('|')})[^<>\\s]{0,30}[|｜]>`;
  return new RegExp(`(?:(?:${tag}|${token})[ \\t]{0,4})+|^(?:${data.lines.map(escapeRegExp).join('|')})$`, 'gm');
});

export default defineRule(
  {
    id: 'no-tool-call-tags',
    severity: 'error',
    summary: "No markup of a model's tool call has leaked into the text.",
    why: 'It shows that the write went wrong: text may be missing after it, and the next model may take it for a call. A tag in code, or in the middle of a sentence about it, is left alone.',
    examples: [
      CONTINUE.bad('a closing tag', '34:47-34:59', [A_REASON, A_REASON + CLOSER]),
      CONTINUE.good('a tag that is spoken of', [A_REASON, `The proxy drops ${CLOSER} tags.`]),
    ],
  },
  ({ document: { markdown }, report }) => {
    if (!/^\*\*\* /m.test(markdown.text) && !/<[/|｜a-z]/.test(markdown.text)) return;
    const opened = new Set(
      data.commonTags.filter((name) => markdown.findInProse(new RegExp(`<${name}[ >]`, 'g')).length),
    );
    let lastLine = -1;
    for (const found of markdown.findInProse(tags())) {
      const text = markdown.slice(found);
      const name = /^<\/?(\w+)>\s*$/.exec(text)?.[1] ?? '';
      // A note may be laid out in tags of its own.
      if (opened.has(name) || !standsApart(markdown, found)) continue;
      const line = markdown.source.lineOf(found);
      if (line > lastLine + 1) {
        report({
          span: { start: found.start, end: found.start + text.trimEnd().length },
          message: `The markup of a tool call has leaked in: ${quote(text)}`,
          hint: 'Remove it, and check that no text is missing or out of place around it.',
        });
      }
      lastLine = line;
    }
  },
);

/** A leak opens a line or ends one. In a sentence about a tag, words lead to it and follow it. */
function standsApart({ text }: Markdown, { start, end }: Span): boolean {
  const found = text.slice(start, end);
  const before = text
    .slice(Math.max(start - REACH, 0), start)
    .split('\n')
    .at(-1)!;
  // As in "it wraps calls in <tag>…</tag>".
  if (before.includes(` <${/\w+/.exec(found)?.[0]}>`)) return false;
  const endsLine = end === text.length || text[end] === '\n';
  if (!before.trim()) return endsLine || /=/.test(found);
  if (/> *</.test(found) && /^<\/.*=/.test(found)) return !/ $/.test(before);
  return endsLine && /^<[/|｜]/.test(found) && /[^\s\\:：]$|[.!?。] $/.test(before);
}
