import { distance } from 'fastest-levenshtein';
import { listed, quote } from '../../src/base/text.ts';
import { defineRule } from '../../src/engine/define-rule.ts';
import { CONTINUE } from '../examples.ts';
import { missingCommands } from './cited-commands.ts';

const MOST_SUGGESTED = 4;

export default defineRule(
  {
    id: 'no-dead-commands',
    severity: 'warning',
    summary: 'Every npm, pnpm or yarn script and make target in a code span or shell block is defined.',
    why: 'The first thing that the next session runs should not fail. After `cd`, `--prefix`, `--filter`, `-w` or `-C`, that package or makefile must define the command. Otherwise any above the note or inside its package may. What the note calls planned, removed or ruled out is skipped.',
    cannotKnow:
      'whether a command works, which targets a makefile computes, or every program of a dependency that is not installed. It is silent where it finds no package.json or makefile, and after a `cd` that leaves the project.',
    appliesTo: 'current',
    examples: [
      CONTINUE.bad('a script that is not defined', '57:11-57:24', ['npm run dev', 'npm run serve']),
      CONTINUE.good('a built-in command, and another project', [
        '`npm run dev`',
        '`pnpm install`, then `cd ../proxy && npm run serve`',
      ]),
    ],
  },
  ({ note, report }) => {
    for (const { kind, name, span, file, defined } of missingCommands(note)) {
      const nearest = defined
        .map((it) => ({ it, gap: distance(it, name) }))
        .sort((a, b) => a.gap - b.gap)
        .slice(0, MOST_SUGGESTED)
        .map(({ it }) => quote(it));
      report({
        span,
        message: `${file} has no ${kind} ${quote(name)}`,
        hint:
          nearest.length > 0
            ? `Define it, or use one that is there, such as ${listed(nearest, 'or')}.`
            : 'Define it, or correct the command.',
      });
    }
  },
);
