import { Markdown } from '../../markdown/markdown.ts';
import { Document } from '../../read/document.ts';
import type { Format } from '../../schema/format.ts';
import type { Subject } from '../subject.ts';
import { chooseFormat, type Reach } from './choose-format.ts';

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
