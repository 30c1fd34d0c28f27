import markdown, { type MarkdownRuleDefinition } from '@eslint/markdown';
import type { ESLint, Linter } from 'eslint';
import manifest from '../../package.json' with { type: 'json' };
import { rules } from '../../rules/index.ts';
import { UsageError } from '../base/errors.ts';
import type { RuleSetting } from '../project/config.ts';
import { Project } from '../project/project.ts';
import type { RuleMeta } from '../engine/define-rule.ts';
import type { LintMessage } from '../engine/lint.ts';
import { lintOpenText } from './open-text.ts';

const RULE_IDS = new Set(rules.map(({ meta }) => meta.id));
/** The linter runs once for a file, and each rule reports its share. */
const messagesOf = new WeakMap<object, LintMessage[]>();

function toEslintRule({ id, summary, fixable }: RuleMeta): MarkdownRuleDefinition {
  return {
    meta: {
      type: 'problem',
      docs: { description: summary, recommended: true },
      fixable: fixable ? 'code' : undefined,
      // Options go in .handoff-lint.json, where every front end finds them.
      schema: [],
      messages: { finding: '{{message}}. {{hint}}' },
    },
    create: (context) => ({
      root() {
        const { cwd, filename, sourceCode } = context;
        const isFirst = !messagesOf.has(sourceCode);
        if (isFirst) messagesOf.set(sourceCode, lintOpenText(cwd, filename, sourceCode.text));
        for (const { ruleId, line, column, endLine, endColumn, message, hint, fix } of messagesOf.get(sourceCode)!) {
          // A bad config is no rule's finding, so whichever runs first reports it.
          if (RULE_IDS.has(ruleId) ? ruleId !== id : !isFirst) continue;
          context.report({
            loc: { start: { line, column }, end: { line: endLine, column: endColumn } },
            messageId: 'finding',
            data: { message, hint },
            fix: fix && (() => fix),
          });
        }
      },
    }),
  };
}

/** ESLint fixes a rule's severity before it sees a file, so the config of the current folder has to serve for all. */
function severities(): Linter.RulesRecord {
  const settings = ruleSettings();
  return Object.fromEntries(
    rules.map(({ meta: { id, severity } }) => {
      // A rule that is off stays on here and finds nothing, since a config further down may want it.
      const { severity: given = 'off' } = settings.get(id) ?? {};
      return [`${manifest.name}/${id}`, (given === 'off' ? severity : given) === 'error' ? 'error' : 'warn'];
    }),
  );
}

function ruleSettings(): Map<string, RuleSetting> {
  try {
    return new Project().configAt(process.cwd()).rules;
  } catch (error) {
    // It is reported on the handoff files, and must not stop ESLint for the others.
    if (error instanceof UsageError) return new Map();
    throw error;
  }
}

const plugin: ESLint.Plugin & { configs: { recommended: Linter.Config[] } } = {
  meta: { name: manifest.name, version: manifest.version, namespace: manifest.name },
  rules: Object.fromEntries(rules.map(({ meta }) => [meta.id, toEslintRule(meta)])),
  configs: { recommended: [] },
};

plugin.configs.recommended.push({
  name: `${manifest.name}/recommended`,
  files: ['**/*.md'],
  plugins: { markdown, [manifest.name]: plugin },
  language: 'markdown/gfm',
  rules: severities(),
});

export default plugin;
