import { quote } from '../src/base/text.ts';
import { commandsIn, subjectsOf } from '../src/claims/commands.ts';
import { affirmed } from '../src/claims/results.ts';
import { defineRule } from '../src/engine/define-rule.ts';
import { CONTINUE } from '../src/engine/examples.ts';
import { words } from '../src/language/languages.ts';
import { plainText } from '../src/markdown/sentences.ts';
import type { Part } from '../src/read/parts.ts';
import { lineOf, placedKey } from '../src/shell/command.ts';

const NOT_RUN = 'Not run: `npm run lint`';

export default defineRule(
  {
    id: 'no-conflicting-results',
    severity: 'warning',
    summary: 'No command is listed as both passed and failed.',
    why: 'One of the two entries is usually left over from an earlier version, and the reader cannot tell which.',
    cannotKnow:
      'which is true. Commands must match whole. An entry that says when or where, or that the result varies, is left alone.',
    examples: [
      CONTINUE.bad('passed and failed', '51:11-51:21', [NOT_RUN, 'Failed: `npm test`']),
      CONTINUE.good('failed in one place', [NOT_RUN, 'Failed: `npm test` on Windows']),
    ],
  },
  ({ document, report }) => {
    const settled = (entries: Part[]): Part[] => entries.filter(({ text }) => !words('damage.varying').isIn(text));
    const failed = settled(document.withRole('failed'));
    if (failed.length === 0) return;
    const passed = new Map<string, Part>();
    for (const entry of settled(document.withRole('passed'))) {
      const text = plainText(entry.text);
      // "All but `npm run e2e`, which fails" agrees with the other list.
      if (words('evidence.failing').isIn(affirmed(text))) continue;
      for (const command of commandsIn(text)) passed.set(placedKey(command), entry);
    }
    for (const { text, span } of failed) {
      const command = subjectsOf(plainText(text)).find((it) => passed.has(placedKey(it)));
      if (!command) continue;
      const line = document.markdown.source.lineOf(passed.get(placedKey(command))!.span);
      report({
        span,
        message: `${quote(lineOf(command.words))} is listed as failed here, and as passed on line ${line}`,
        hint: 'Run it again and keep the true result, or say when each holds.',
      });
    }
  },
);
