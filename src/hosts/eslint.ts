import markdown, { type MarkdownRuleDefinition } from '@eslint/markdown';
import type { ESLint, Linter } from 'eslint';
import manifest from '../../package.json' with { type: 'json' };
import type { HandoffPreset } from '../../presets/define-preset.ts';
import { attempt } from '../base/errors.ts';
import { isOwnRule } from '../engine/messages.ts';
import type { OpenPreset } from '../engine/preset.ts';
import type { RuleMeta } from '../engine/rule.ts';
import { customRulesOf } from '../engine/word-rule.ts';
import { Config, type RuleSetting } from '../project/config.ts';
import { Project } from '../project/project.ts';
import { type LintMessage, rulesOf } from '../workflow/lint.ts';
import { openPreset } from '../workflow/load-preset.ts';
import { mayBeHandoff } from './agents/relevance.ts';
import { checkOpenText } from './open-text.ts';

type Plugin = ESLint.Plugin & { configs: { recommended: Linter.Config[] } };

interface LintRun {
  preset: OpenPreset | undefined;
  ruleIds: Set<string>;
  /** The linter runs once for a file, and each rule reports its share. */
  messagesOf: WeakMap<object, LintMessage[]>;
}

function toEslintRule(
  { id, summary, fixable }: RuleMeta,
  { preset, ruleIds, messagesOf }: LintRun,
): MarkdownRuleDefinition {
  return {
    meta: {
      type: 'problem',
      docs: { description: summary, recommended: true },
      // ESLint throws at a fix that the rule did not announce.
      fixable: fixable || isOwnRule(id) ? 'code' : undefined,
      // Options go in .handoff-lint.json, where every front end finds them.
      schema: [],
      messages: { finding: '{{message}}. {{hint}}' },
    },
    create: (context) => ({
      root() {
        const { cwd, filename, sourceCode } = context;
        const isFirst = !messagesOf.has(sourceCode);
        if (isFirst) messagesOf.set(sourceCode, checkOpenText(cwd, filename, sourceCode.text, preset).withSafeFixes());
        for (const { ruleId, line, column, endLine, endColumn, message, hint, fix } of messagesOf.get(sourceCode)!) {
          // A bad config is no rule's finding, so whichever runs first reports it.
          if (ruleIds.has(ruleId) ? ruleId !== id : !isFirst) continue;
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

/** Brings back the findings that no comment in a note may silence. Only a processor sees them after ESLint's comments. */
function unsilencer(rules: RuleMeta[], preset: OpenPreset | undefined): Linter.Processor {
  const ids = rules.flatMap(({ id, unsilenceable }) => (unsilenceable ? `${manifest.name}/${id}` : []));
  const texts = new Map<string, string>();
  return {
    meta: { name: `${manifest.name}/unsilence`, version: manifest.version },
    supportsAutofix: true,
    preprocess(text, file) {
      if (/<!--\s*eslint/.test(text)) texts.set(file, text.replace(/^\uFEFF/, ''));
      return [text];
    },
    postprocess([messages = []], file) {
      const text = texts.get(file);
      if (text === undefined) return messages;
      texts.delete(file);
      const firm = checkOpenText(process.cwd(), file, text, preset).messages.flatMap((it): Linter.LintMessage | [] => {
        const { line, column, endLine, endColumn } = it;
        const [ruleId, message] = [`${manifest.name}/${it.ruleId}`, `${it.message}. ${it.hint}`];
        const severity = it.severity === 'error' ? 2 : 1;
        return ids.includes(ruleId) ? { ruleId, severity, message, line, column, endLine, endColumn } : [];
      });
      return [...firm, ...messages.filter(({ ruleId }) => !ids.includes(ruleId ?? ''))];
    },
  };
}

/** ESLint fixes a rule's severity before it sees a file, so the config of the current folder has to serve for all. */
function severities(rules: RuleMeta[], settings: Map<string, RuleSetting>): Linter.RulesRecord {
  return Object.fromEntries(
    rules.map(({ id, severity }) => {
      // A rule that is off stays on here and finds nothing, since a config further down may want it.
      const { severity: given = 'off' } = settings.get(id) ?? {};
      return [`${manifest.name}/${id}`, (given === 'off' ? severity : given) === 'error' ? 'error' : 'warn'];
    }),
  );
}

/** The plugin with a preset's schemas and rules. Throws a UsageError if the preset is not sound. */
export function withPreset(given?: string | HandoffPreset): Plugin {
  const preset = openPreset(given);
  const project = new Project({ preset });
  // A bad one is reported on the handoff files, and must not stop ESLint for the others.
  const config = attempt(() => project.configAt(project.cwd)) ?? new Config(project.cwd);
  const rules = [...rulesOf(project), ...customRulesOf(config)].map(({ meta }) => meta);
  const run: LintRun = { preset, ruleIds: new Set(rules.map(({ id }) => id)), messagesOf: new WeakMap() };
  const plugin: Plugin = {
    meta: { name: manifest.name, version: manifest.version, namespace: manifest.name },
    rules: Object.fromEntries(rules.map((meta) => [meta.id, toEslintRule(meta, run)])),
    configs: { recommended: [] },
  };
  plugin.configs.recommended.push(
    {
      name: `${manifest.name}/recommended`,
      files: ['**/*.md'],
      plugins: { markdown, [manifest.name]: plugin },
      language: 'markdown/gfm',
      rules: severities(rules, config.rules),
    },
    {
      name: `${manifest.name}/unsilenceable`,
      // Other Markdown may have a processor of the user's. ESLint takes a function, though its types do not say so.
      files: [['**/*.md', ((file: string) => mayBeHandoff(file, project.formats)) as never]],
      processor: unsilencer(rules, preset),
    },
  );
  return plugin;
}

export default withPreset();
