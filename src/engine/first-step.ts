import type { Root } from 'mdast';
import type { Processor, Transformer } from 'unified';
import type { VFile } from 'vfile';
import { UsageError } from '../base/errors.ts';
import { type Inspection, inspectionOf } from './inspection.ts';
import { Project } from '../project/project.ts';
import { SOURCES } from './define-rule.ts';
import { redact } from '../secrets/redact.ts';
import { lastStep } from './last-step.ts';

declare module 'unified' {
  interface Data {
    /** The schemas of the presets in use. */
    handoffSchemas?: string[];
  }
}

/** The files of one run of unified-engine, which hands this to every plugin. */
interface FileSet {
  valueOf(): VFile[];
}

const projects = new WeakMap<FileSet, Project>();

/** Reads the config, chooses the schema and reads the data. */
export function firstStep(this: Processor, _?: unknown, fileSet?: FileSet): Transformer<Root> {
  const open = (file: VFile): Inspection | undefined => {
    try {
      const presetSchemas = this.data('handoffSchemas');
      return inspectionOf(file, fileSet && projectOf(fileSet, file.cwd), { presetSchemas, reach: 'remark' });
    } catch (error) {
      if (error instanceof UsageError)
        file.fail(redact(error.message), { source: SOURCES.unsilenceable, ruleId: 'config' });
      throw error;
    }
  };

  // Attached from inside a plugin, these come after all of the user's.
  this.use(function takeOverOurFiles(this: Processor): undefined {
    const { parser, compiler } = this;
    this.parser = (text, file) => open(file)?.document.markdown.tree ?? required(parser, 'parser')(text, file);
    // Our files go back out as they came in: a formatter would rewrite the notes.
    if (compiler) this.compiler = (tree, file) => (open(file) ? file.value : compiler(tree, file));
  });
  this.use(lastStep);

  return (_tree, file) => void open(file);
}

/** One project for one run, so that git is asked once, and afresh in the next run of a long-lived process. */
function projectOf(fileSet: FileSet, cwd: string): Project {
  const known = projects.get(fileSet);
  if (known) return known;
  const project = new Project({ cwd });
  project.expect(fileSet.valueOf().flatMap((file) => (file.path ? project.resolve(file.path) : [])));
  projects.set(fileSet, project);
  return project;
}

function required<Value>(value: Value | undefined, name: string): Value {
  if (!value) throw new TypeError(`Cannot process a file that is not a handoff without a ${name}: use remark-parse`);
  return value;
}
