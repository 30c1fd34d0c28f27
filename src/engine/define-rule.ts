import type { Root } from 'mdast';
import { lintRule } from 'unified-lint-rule';
import type { VFile } from 'vfile';
import { UsageError } from '../base/errors.ts';
import { inspect, type Inspection } from '../project/catalog/inspection.ts';
import { statOf } from '../project/files.ts';
import { Project } from '../project/project.ts';
import { Subject } from '../project/subject.ts';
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

// Kept on the file itself: as the value of a WeakMap, every tree would outlive a quick garbage collection.
const ATTACHED = Symbol('inspection');

type InspectedFile = VFile & { [ATTACHED]?: { value: VFile['value']; inspection: Inspection | undefined } };

/** Undefined for a file that is not ours. A rule that is used without a preset has no project to give. */
export function inspectionOf(file: InspectedFile, projectOfPresets?: () => Project): Inspection | undefined {
  const known = file[ATTACHED];
  if (known && known.value === file.value) return known.inspection;

  // With `--output` to another place, the first path is the one that the text came from.
  const [path] = file.history;
  const project = projectOfPresets?.() ?? new Project({ cwd: file.cwd });
  // A host reads through a link, but what it read is not checked: the command never follows one.
  const isLink = path !== undefined && statOf(project.resolve(path))?.isSymbolicLink();
  const subject = new Subject(project, path, isLink ? undefined : (file.value ?? ''));
  const inspection = inspect(subject, projectOfPresets ? 'remark' : path === undefined ? 'named' : 'found');
  Object.defineProperty(file, ATTACHED, { value: { value: file.value, inspection }, configurable: true });
  return inspection;
}
