import { quote } from '../src/base/text.ts';
import { defineRule } from '../src/engine/define-rule.ts';
import { words } from '../src/language/languages.ts';
import { isMadeOf } from '../src/language/words.ts';
import { plainText } from '../src/markdown/sentences.ts';

const FILE = 'save-progress/CONTINUE.md';
const STEP = 'Explain resuming in `docs/upload.md`.';
const LONGEST = 100;

const [actions, filler] = [words('damage.vagueActions'), words('damage.vagueWords')];

export default defineRule(
  {
    id: 'no-vague-steps',
    severity: 'warning',
    summary: 'Each next step says what to work on.',
    why: '"Continue working" is true of every handoff, and gives the next session nowhere to start.',
    cannotKnow: 'whether a step says enough. One word that names something is taken to be enough.',
    examples: [
      {
        title: 'a step that fits any task',
        file: FILE,
        edits: [[STEP, 'Finish the remaining work.']],
        findings: ['28:4-28:30'],
      },
      { title: 'a step that names its work', file: FILE, edits: [[STEP, 'Finish the retry page.']], findings: [] },
    ],
  },
  ({ document, report }) => {
    for (const { text, span } of document.items('next-action')) {
      // Code names something.
      if (text.length > LONGEST || /[`\d]|[:：]\W*$/.test(text)) continue;
      const plain = plainText(text);
      if (!actions.isIn(plain) || !isMadeOf(plain, [actions, filler])) continue;
      report({
        span,
        message: `The next step ${quote(text)} does not say what to do`,
        hint: 'Name the file, command or behaviour to work on, and the change to make.',
      });
    }
  },
);
