import fs from 'node:fs';
import notesKept from '../../../rules/manual-notes-kept.ts';
import noSecrets from '../../../rules/no-secrets.ts';
import { MAX_FILE_BYTES } from '../../markdown/limits.ts';
import { Source } from '../../markdown/source.ts';
import { chooseFormat } from '../../project/catalog/choose-format.ts';
import type { Project } from '../../project/project.ts';
import { Subject } from '../../project/subject.ts';
import type { Secret } from '../../secrets/scan.ts';
import { nameOfFile } from '../../workflow/excerpts.ts';
import type { EventOf } from './events.ts';
import { isError } from './findings.ts';
import { keepsNotes, quotesNotes, restoresNotes } from './notes-guard.ts';
import type { NotesWatch } from './notes-watch.ts';
import { type Outcome, predictWrite } from './predict.ts';
import type { Answer } from './replies.ts';
import { writtenHandoffs } from './written.ts';

/** Text past the linter's limit is still searched for secrets, up to a size that takes no more than seconds. */
const MOST_SEARCHED_MIB = 4;
const MOST_SECRETS_NAMED = 5;

/** Blocks a write that adds a secret or changes the notes. Other faults pass, so that a file can be built up in steps. */
export function beforeWrite(project: Project, event: EventOf<'before-write'>, watch: NotesWatch): Answer {
  const reasons: string[] = [];
  for (const { given, file } of writtenHandoffs(project, event)) {
    const onDisk = new Subject(project, file);
    const outcome = predictWrite(event.changes, given, (path) => readText(path === given ? file : path));
    const versions = outcome.kind === 'written' ? [onDisk, new Subject(project, file, outcome.text)] : [onDisk];
    if (!versions.some((version) => chooseFormat(version, 'found'))) continue;
    watch.look([onDisk], 'unknown');
    const found = objections(onDisk, outcome, watch.lostFrom(file));
    reasons.push(...found.map((objection) => `${nameOfFile(onDisk)}: ${objection}`));
  }
  return reasons.length > 0 ? { refusal: `nothing was written.\n${reasons.join('\n')}` } : {};
}

function objections({ path, config }: Subject, outcome: Outcome, lost: string[]): string[] {
  const text = outcome.kind === 'written' ? outcome.text : outcome.kind === 'unknown' ? outcome.inserted : '';
  if (Buffer.byteLength(text) > MOST_SEARCHED_MIB * MAX_FILE_BYTES) {
    return [`The text is over ${MOST_SEARCHED_MIB} MiB, too much to search for secrets. Move logs to another file.`];
  }
  const before = new Source(readText(path!) ?? '', config.allowedSecrets);
  const after = new Source(text, config.allowedSecrets);

  const found: string[] = [];
  for (const secret of isError(noSecrets, config) ? addedSecrets(before, after).slice(0, MOST_SECRETS_NAMED) : []) {
    const where = `line ${after.point(secret.start).line} of the ${outcome.kind === 'unknown' ? 'inserted' : 'new'} text`;
    found.push(
      `The write adds a secret (${secret.kind}) on ${where}. Leave the value out and say where it is kept, ` +
        `such as the name of a variable. (${noSecrets.meta.id})`,
    );
  }
  const losesNotes =
    outcome.kind === 'unknown'
      ? quotesNotes(before, outcome.removed)
      : !keepsNotes(before, after) && !restoresNotes(before, after, lost);
  if (losesNotes && isError(notesKept, config)) {
    const problem =
      outcome.kind === 'absent'
        ? 'The file holds manual notes, which belong to a person. Ask the user to delete or move it.'
        : 'The write changes the manual notes, which belong to a person. Read the file again and keep the block ' +
          'between the notes markers exactly as it is there. If it should change, ask the user to edit it.';
    found.push(`${problem} (${notesKept.meta.id})`);
  }
  return found;
}

/** A secret that is already there does not block the edits that leave it be, but one more copy of it does. */
function addedSecrets(before: Source, after: Source): Secret[] {
  const valueOf = (source: Source, secret: Secret): string => source.rawSlice(secret).replaceAll('\r', '');
  const spare = new Map<string, number>();
  const count = (value: string, change: number): number =>
    spare.set(value, (spare.get(value) ?? 0) + change).get(value)!;
  for (const secret of before.secrets) count(valueOf(before, secret), 1);
  return after.secrets.filter((secret) => count(valueOf(after, secret), -1) < 0);
}

/** Reads as a client does: through a link, and whatever the encoding. */
function readText(file: string): string | undefined {
  return fs.existsSync(file) && fs.statSync(file).isFile() ? fs.readFileSync(file, 'utf8') : undefined;
}
