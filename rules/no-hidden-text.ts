import { counted, matchesOf } from '../src/base/text.ts';
import { defineRule } from '../src/engine/define-rule.ts';

const FILE = 'save-progress/CONTINUE.md';
const TEXT = 'The proxy rejects larger requests.';

/** A flag such as Scotland's is the one use of tag characters, and is matched first so as to be passed over. */
const INVISIBLE =
  /(\u{1f3f4}[\u{e0061}-\u{e007a}]{2}[\u{e0030}-\u{e0039}\u{e0061}-\u{e007a}]{1,4}\u{e007f})|[\u{e0000}-\u{e007f}]+|([\u202a-\u202e\u2066-\u2069]+)|(?:[\ufe00-\ufe0f]|[\u{e0100}-\u{e01ef}]){4,}|[\u200b-\u200d\u2060-\u2064]{8,}/gu;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdcf\ufe70-\ufefc]/;
const OVERRIDE = /[\u202d\u202e]/;
/** How far from a direction mark the script that needs it is sought. */
const REACH = 300;

export default defineRule(
  {
    id: 'no-hidden-text',
    severity: 'error',
    summary: 'No invisible characters hide text or reorder it.',
    why: 'A model reads what a person reviewing the file cannot see. This finds tag characters, direction controls and long runs of other invisible characters, in code too. Flags, joined emoji and the direction marks of Arabic, Hebrew and Persian text are left alone, but an override never is. The fix removes the characters.',
    fixable: true,
    examples: [
      {
        title: 'a direction override',
        file: FILE,
        edits: [[TEXT, `The proxy \u202erejects larger requests.`]],
        findings: ['34:23-34:24'],
      },
      { title: 'a joined emoji', file: FILE, edits: [[TEXT, `${TEXT} \u{1f469}\u200d\u{1f4bb}`]], findings: [] },
    ],
  },
  ({ document: { markdown }, report }) => {
    if (!/[\u200b-\u200d\u202a-\u202e\u2060-\u2069\udb40]|[\ufe00-\ufe0f]{4}/.test(markdown.text)) return;
    for (const { 0: found, 1: flag, 2: controls, index } of matchesOf(INVISIBLE, markdown.text)) {
      if (flag) continue;
      const line = markdown.source.lineAt(index);
      const near = markdown.text.slice(Math.max(line.start, index - REACH), Math.min(line.end, index + REACH));
      if (controls && !OVERRIDE.test(controls) && RIGHT_TO_LEFT.test(near)) continue;
      const span = { start: index, end: index + found.length };
      const code = `U+${found.codePointAt(0)!.toString(16).toUpperCase()}`;
      report({
        span,
        message: controls
          ? `An invisible character (${code}) changes the order in which this text is shown`
          : `Text may be hidden here, in ${counted([...found].length, 'invisible character')} (from ${code})`,
        hint: 'Remove it, and check where the text came from.',
        fix: { ...span, text: '' },
      });
    }
  },
);
