import type { Root } from 'mdast';
import { lintRule } from 'unified-lint-rule';
import type { VFile } from 'vfile';
import { UsageError } from '../base/errors.ts';
import { isLink } from '../project/files.ts';
import { Note } from '../project/note.ts';
import { Project } from '../project/project.ts';
import { addFailure, sourceOf } from './messages.ts';
import type { Rule, RuleContext, RuleMeta } from './rule.ts';
import { runRule } from './run-rule.ts';

/** A file under remark, and how far its check has come. */
interface Attached {
  value: VFile['value'];
  given: Note;
  /** Undefined for a file that is not ours. */
  note: Note | undefined;
  /** The ids of the rules that have run. */
  checked: Set<string>;
  /** Set when a setting is found to be wrong while the rules run, so that the rest do not say it again. */
  isAbandoned?: boolean;
}

// Kept on the file itself: as the value of a WeakMap, every tree would outlive a quick garbage collection.
const ATTACHED = Symbol('note');

/** Makes a rule, for a preset or for remark alone. `check` is called once for each file, and must not be async. */
export function defineRule<Options = object>(
  meta: RuleMeta,
  check: (context: RuleContext<Options>) => void,
): Rule<Options> {
  function run(file: VFile, options?: Partial<Options>): void {
    const attached = attachedTo(file);
    if (!attached.note || attached.isAbandoned) return;
    attached.checked.add(meta.id);
    try {
      runRule({ meta, check }, file, attached.note, options);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      attached.isAbandoned = true;
      addFailure(file, meta.id, error.message, 'This file was not checked.');
    }
  }
  const origin = `${sourceOf(meta)}:${meta.id}`;
  const plugin = lintRule<Root, Partial<Options>>(origin, (_, file, options) => run(file, options));
  return Object.assign(plugin, { meta, check, run });
}

/** A rule that is used without a preset has no project to give. */
export function attachedTo(file: VFile & { [ATTACHED]?: Attached }, projectOfPresets?: () => Project): Attached {
  const known = file[ATTACHED];
  if (known && known.value === file.value) return known;
  // With `--output` to another place, the first path is the one that the text came from.
  const [path] = file.history;
  const project = projectOfPresets?.() ?? new Project({ cwd: file.cwd });
  // A host reads through a link, but what it read is not checked: the command never follows one.
  const isLinked = path !== undefined && isLink(project.resolve(path));
  const reach = projectOfPresets ? 'remark' : path === undefined ? 'named' : 'found';
  const given = new Note(project, path, { content: isLinked ? undefined : (file.value ?? '') });
  const value = { value: file.value, given, note: given.openAs(reach), checked: new Set<string>() };
  Object.defineProperty(file, ATTACHED, { value, configurable: true });
  return value;
}

/** The schema of an option that is a whole number. */
export function countOption(usual: number, description: string, minimum = 0) {
  return { description, type: 'integer', minimum, default: usual };
}
