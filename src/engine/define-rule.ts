import type { Root } from 'mdast';
import { lintRule } from 'unified-lint-rule';
import type { VFile } from 'vfile';
import { UsageError } from '../base/errors.ts';
import { inspectionOf } from './inspection.ts';
import { addFailure, sourceOf } from './messages.ts';
import type { Rule, RuleContext, RuleMeta } from './rule.ts';
import { runRule } from './run-rule.ts';

/** Makes a rule, for a preset or for remark alone. `check` is called once for each file, and must not be async. */
export function defineRule<Options = object>(
  meta: RuleMeta,
  check: (context: RuleContext<Options>) => void,
): Rule<Options> {
  function run(file: VFile, options?: Partial<Options>): void {
    const inspection = inspectionOf(file);
    if (!inspection || inspection.isAbandoned) return;
    try {
      runRule({ meta, check }, file, inspection, options);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      inspection.isAbandoned = true;
      addFailure(file, meta.id, error.message, 'This file was not checked.');
    }
  }

  const origin = `${sourceOf(meta)}:${meta.id}`;
  const plugin = lintRule<Root, Partial<Options>>(origin, (_, file, options) => run(file, options));
  return Object.assign(plugin, { meta, check, run });
}
