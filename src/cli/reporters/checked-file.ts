import type { Source } from '../../markdown/source.ts';
import { MASK, printable } from '../../secrets/redact.ts';
import type { FileReport, Message } from '../../generated/report.ts';
import type { Linted } from '../../workflow/lint.ts';
import { oneLine } from '../output.ts';

/** All that a reporter may show of a file, already redacted. The document itself is let go, to keep memory flat. */
export interface CheckedFile extends FileReport {
  /** The lines that may be shown, for each message that has one. */
  excerpts: Map<Message, string>;
}

const EXCERPT_LENGTH = 120;

export function checkedFile(path: string, { note, messages: found }: Linted): CheckedFile {
  const { source } = note.document.markdown;
  const concealed = new Set(found.filter((message) => message.conceal).map((message) => message.line));
  const excerpts = new Map<Message, string>();
  const messages = found.map(({ ruleId, severity, line, column, endLine, endColumn, message, hint }) => {
    const shown = { ruleId, severity, line, column, endLine, endColumn, message, hint };
    if (!concealed.has(line)) excerpts.set(shown, excerpt(source.slice(source.line(line)), column, source));
    return shown;
  });
  // Cloned, since a slice of a string keeps the whole of it alive.
  return structuredClone({ path: oneLine(path), schema: oneLine(note.format.name), messages, excerpts });
}

function excerpt(line: string, column: number, source: Source): string {
  const start = column > EXCERPT_LENGTH - 20 ? column - 40 : 0;
  let text = line.slice(start, start + EXCERPT_LENGTH);
  // Secrets come in pairs, and the other half may be one that we cannot recognise.
  if (source.secrets.length > 0 && line.includes(MASK)) {
    text = text.replace(/[\w+/@#$%!.-]{8,}/g, (word) => (/\d/.test(word) && /[a-z]/i.test(word) ? MASK : word));
  }
  return `${start > 0 ? '…' : ''}${printable(text).trim()}${line.length > start + EXCERPT_LENGTH ? '…' : ''}`;
}
