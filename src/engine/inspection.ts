import type { VFile } from 'vfile';
import { Document } from '../read/document.ts';
import { Markdown } from '../markdown/markdown.ts';
import { chooseFormat, type Reach } from './choose-format.ts';
import { statOf } from '../project/files.ts';
import { Project } from '../project/project.ts';
import { Subject } from '../project/subject.ts';
import type { Format } from '../schema/format.ts';

/** A file with its schema: what the rules share while they check it. */
export class Inspection {
  readonly subject: Subject;
  readonly format: Format;
  /** Empty for a file that cannot be read. */
  readonly document: Document;
  /** The ids of the rules that have run. */
  readonly checked = new Set<string>();
  /** Set when a setting is found to be wrong while the rules run, so that the rest do not say it again. */
  isAbandoned = false;
  #previous: Document | undefined;

  constructor(subject: Subject, format: Format) {
    this.subject = subject;
    this.format = format;
    this.document = new Document(subject.markdown ?? new Markdown(''), format);
  }

  /** The previous version under the same schema, where there is one and it differs. */
  get previous(): Document | undefined {
    const { previous, markdown } = this.subject;
    return previous && previous !== markdown ? (this.#previous ??= new Document(previous, this.format)) : undefined;
  }
}

export function inspect(subject: Subject, reach: Reach): Inspection | undefined {
  const format = chooseFormat(subject, reach);
  return format && new Inspection(subject, format);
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
