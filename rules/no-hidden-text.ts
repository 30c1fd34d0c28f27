import { blankOut, matchesOf, spanOfMatch } from '../src/base/text.ts';
import { defineRule } from '../src/engine/define-rule.ts';
import { A_REASON, CONTINUE } from '../src/engine/examples.ts';
import { checkWords } from '../src/engine/word-rule.ts';

const DIRECTION = '[\\u202a-\\u202e\\u2066-\\u2069]';
const RIGHT_TO_LEFT = '[\\u0590-\\u08ff\\ufb1d-\\ufdcf\\ufe70-\\ufefc]';
/** An override anywhere, and another direction mark where no script near it on its line needs one. */
const REORDERING = new RegExp(
  `(?=${DIRECTION})(?:(?=${DIRECTION}{0,9}[\\u202d\\u202e])|(?<!${RIGHT_TO_LEFT}.{0,300})(?!.{0,300}${RIGHT_TO_LEFT}))${DIRECTION}+`,
  'g',
);
/** A flag such as Scotland's is the one use of tag characters. */
const FLAG = /\u{1f3f4}[\u{e0061}-\u{e007a}]{2}[\u{e0030}-\u{e0039}\u{e0061}-\u{e007a}]{1,4}\u{e007f}/gu;
const HIDING =
  /[\u{e0000}-\u{e007f}]+|(?:[\ufe00-\ufe0f]|[\u{e0100}-\u{e01ef}]){4,}|[\u200b-\u200d\u2060-\u2064]{8,}/gu;
const hiding = { spansIn: (text: string) => matchesOf(HIDING, text.replace(FLAG, blankOut)).map(spanOfMatch) };
const hint = 'Remove it, and check where the text came from.';

export default defineRule(
  {
    id: 'no-hidden-text',
    severity: 'error',
    summary: 'No invisible characters hide text or reorder it.',
    why: 'A model reads what a person reviewing the file cannot see. This finds tag characters, direction controls and long runs of other invisible characters, in code too. Flags, joined emoji and the direction marks of Arabic, Hebrew and Persian text are left alone, but an override never is. The fix removes the characters.',
    fixable: true,
    examples: [
      CONTINUE.bad('a direction override', '34:23-34:24', [A_REASON, `The proxy \u202erejects larger requests.`]),
      CONTINUE.good('a joined emoji', [A_REASON, `${A_REASON} \u{1f469}\u200d\u{1f4bb}`]),
    ],
  },
  checkWords(
    {
      forbid: REORDERING,
      onlyIf: new RegExp(DIRECTION),
      removes: true,
      message: 'An invisible character ({code}) changes the order in which this text is shown',
      hint,
    },
    {
      forbid: hiding,
      onlyIf: /[\u200b-\u200d\u2060-\u2064\udb40]|[\ufe00-\ufe0f]{4}/,
      removes: true,
      message: 'Text may be hidden here, in {count} (from {code})',
      hint,
    },
  ),
);
