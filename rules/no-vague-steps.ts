import { defineRule } from '../src/engine/define-rule.ts';
import { A_STEP, CONTINUE } from '../src/engine/examples.ts';
import { checkWords, madeOf } from '../src/engine/word-rule.ts';
import { words } from '../src/language/languages.ts';

export default defineRule(
  {
    id: 'no-vague-steps',
    severity: 'warning',
    summary: 'Each next step says what to work on.',
    why: '"Continue working" is true of every handoff, and gives the next session nowhere to start.',
    cannotKnow: 'whether a step says enough. One word that names something is taken to be enough.',
    examples: [
      CONTINUE.bad('a step that fits any task', '28:4-28:30', [A_STEP, 'Finish the remaining work.']),
      CONTINUE.good('a step that names its work', [A_STEP, 'Finish the retry page.']),
    ],
  },
  checkWords({
    in: 'next-action',
    forbid: madeOf([words('damage.vagueActions')], [words('damage.vagueWords')]),
    // Code or a number names something, and a colon leads to more.
    unless: /[`\d]|[:：]\W*$/g,
    message: 'The next step {text} does not say what to do',
    hint: 'Name the file, command or behaviour to work on, and the change to make.',
  }),
);
