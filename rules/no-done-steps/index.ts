import { mayHaveSteps } from '../../src/claims/steps.ts';
import { defineRule } from '../../src/engine/define-rule.ts';
import { whileCurrent } from '../../src/engine/related/current-note.ts';
import { stepsListedAsDone } from './listed.ts';
import { madeFiles, madeSymbols } from './made.ts';

const HINT = 'If the step is done, take it off the list. If not, say what is left of it.';

export default defineRule(
  {
    id: 'no-done-steps',
    severity: 'warning',
    summary: 'No next step is already done.',
    why: 'The next session does the work again, or writes over it. A step is done if it asks to create a file or symbol that exists, if it names one that came into being after the note, or if the note also lists it as finished.',
    cannotKnow: 'whether what exists is complete, or whether a step that names nothing has been done.',
    examples: [
      {
        title: 'a file to create that exists',
        file: 'freeform/HANDOFF.md',
        edits: [['Run `npm run lint`', 'Create `docs/upload.md`']],
        findings: ['14:11-14:27'],
      },
      {
        title: 'a step that is also listed as done',
        file: 'freeform/HANDOFF.md',
        edits: [['## 🚀', '## Done\n\n- Capped the backoff at 30 seconds.\n\n## 🚀']],
        findings: ['17:4-17:34'],
      },
      {
        title: 'something to create in a file that exists',
        file: 'freeform/HANDOFF.md',
        edits: [['Run `npm run lint`', 'Create a table in `docs/upload.md`']],
        findings: [],
      },
    ],
  },
  whileCurrent((context) => {
    const { document } = context;
    if (!mayHaveSteps(document)) return [];
    const made = [...madeFiles(context), ...madeSymbols(context)];
    const once = made.filter(({ name }, at) => made.findIndex((it) => it.name === name) === at);
    return [
      ...once.map(({ span, name, file, isLater }) => {
        const where = name === file ? '' : `, in "${file}"`;
        const message = isLater
          ? `This step names "${name}", which has been added since the note was committed${where}`
          : `The note asks for "${name}" to be made, but it exists${where}`;
        return { span, message, hint: HINT };
      }),
      ...stepsListedAsDone(document).map(({ step, done }) => ({
        span: step,
        message: `This step is listed as done on line ${document.markdown.source.point(done.start).line}`,
        hint: HINT,
      })),
    ];
  }),
);
