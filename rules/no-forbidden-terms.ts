import { defineRule } from '../src/engine/define-rule.ts';
import { BRIDGE } from '../src/engine/examples.ts';
import { checkWords } from '../src/engine/word-rule.ts';
import { anyWord } from '../src/language/words.ts';

export default defineRule<{ terms: string[] }>(
  {
    id: 'no-forbidden-terms',
    severity: 'error',
    summary: "None of the project's forbidden terms appears outside the notes.",
    why: 'A handoff is overwritten every session, so lasting rules, such as business rules and protocol fields, belong in the instruction files. List the words that give them away.',
    options: {
      terms: {
        description:
          'Literal text, in any case. A term matches whole words only, but anywhere in Chinese, Japanese, Korean and Thai.',
        type: 'array',
        items: { type: 'string', pattern: '\\S' },
      },
    },
    examples: [
      BRIDGE.bad('a protocol field', '14:18-14:26', ['分块大小定为 8 MB', 'chunk_id 从 1 开始'], {
        options: { terms: ['chunk_id'] },
      }),
      BRIDGE.good('part of a longer word', { options: { terms: ['load'] } }),
    ],
  },
  (context) => {
    const terms = (context.options.terms ?? []).map((term) => term.trim());
    // Allows for Markdown's escapes and a line break between words.
    const loosen = (source: string): string => source.replaceAll('_', '\\\\?_').replace(/\s+/g, '\\s+');
    if (terms.length === 0) return;
    checkWords({
      forbid: new RegExp(anyWord(terms, { edge: 'word-or-underscore', loosen }), 'gi'),
      message: "{text} is on the project's list of forbidden terms",
      hint: "Move what it says to the project's instruction files, and point there.",
    })(context);
  },
);
