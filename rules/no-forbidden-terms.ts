import { defineRule } from '../src/engine/define-rule.ts';
import { escapeRegExp, quote } from '../src/base/text.ts';

export default defineRule<{ terms: string[] }>(
  {
    id: 'no-forbidden-terms',
    severity: 'error',
    summary: "None of the project's forbidden terms appears outside the notes.",
    why: 'A handoff is overwritten every session, so lasting rules, such as business rules and protocol fields, belong in the instruction files. List the words that give them away.',
    options: {
      terms: {
        description: 'Literal text, in any case. A term in Latin letters matches whole words only.',
        type: 'array',
        items: { type: 'string', pattern: '\\S' },
      },
    },
    examples: [
      {
        title: 'a protocol field',
        file: 'handoff-bridge/HANDOFF.md',
        options: { terms: ['chunk_id'] },
        edits: [['分块大小定为 8 MB', 'chunk_id 从 1 开始']],
        findings: ['14:18-14:26'],
      },
      { title: 'part of a longer word', file: 'handoff-bridge/HANDOFF.md', options: { terms: ['load'] }, findings: [] },
    ],
  },
  ({ document: { markdown }, options: { terms = [] }, report }) => {
    if (terms.length === 0) return;
    const pattern = new RegExp(
      terms
        .toSorted((a, b) => b.length - a.length)
        .map(patternOf)
        .join('|'),
      'gi',
    );
    for (const { index, 0: found } of markdown.text.matchAll(pattern)) {
      report({
        span: { start: index, end: index + found.length },
        message: `${quote(found)} is on the project's list of forbidden terms`,
        hint: "Move what it says to the project's instruction files, and point there.",
      });
    }
  },
);

/** Allows for Markdown's escapes and a line break between words. */
function patternOf(term: string): string {
  const body = escapeRegExp(term.trim()).replace(/_/g, '\\\\?_').replace(/\s+/g, '\\s+');
  return `${/^\s*[a-z\d]/i.test(term) ? '(?<![a-z\\d])' : ''}${body}${/[a-z\d]\s*$/i.test(term) ? '(?![a-z\\d])' : ''}`;
}
