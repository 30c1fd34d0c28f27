import type { Log, ReportingDescriptor, Result } from 'sarif';
import manifest from '../../../package.json' with { type: 'json' };
import { digest } from '../../base/text.ts';
import type { RuleMeta } from '../../engine/rule.ts';
import type { Message } from '../../generated/report.ts';
import type { Project } from '../../project/project.ts';
import { listedRules } from '../../workflow/lint.ts';
import { printJson } from '../output.ts';
import { type CheckedFile, repositoryPath } from './checked-file.ts';

/** GitHub's limit. */
const LONGEST_DESCRIPTION = 1024;

/** SARIF 2.1.0, for code scanning. It has no snippets: such a report is kept and shown far from the repository. */
export function reportSarif(files: CheckedFile[], { project }: { project: Project }): void {
  const rules = listedRules(project).map(({ meta }) => meta);
  const results = files.flatMap(({ path, messages, excerpts }) => {
    const uri = repositoryPath(project, path).split('/').map(encodeURIComponent).join('/');
    const fingerprintOf = fingerprinter(uri);
    return messages.map((message) => ({
      ...toResult(uri, message),
      ruleIndex: rules.findIndex(({ id }) => id === message.ruleId),
      // GitHub reads this key alone.
      partialFingerprints: { primaryLocationLineHash: fingerprintOf(message, excerpts.get(message)) },
    }));
  });
  const driver = { name: manifest.name, version: manifest.version, rules: rules.map(toDescriptor) };
  printJson({
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [{ tool: { driver }, columnKind: 'utf16CodeUnits', results }],
  } satisfies Log);
}

function toDescriptor({ id, severity, summary, why = summary }: RuleMeta): ReportingDescriptor {
  return {
    id,
    shortDescription: { text: description(summary) },
    fullDescription: { text: description(why) },
    help: { text: literal(`${why} For examples, run: handoff-lint explain ${id}`) },
    defaultConfiguration: { level: severity },
  };
}

function toResult(uri: string, { ruleId, severity, line, column, endLine, endColumn, message, hint }: Message): Result {
  const region = { startLine: line, startColumn: column, endLine, endColumn };
  return {
    ruleId,
    level: severity,
    message: { text: literal(`${message}. ${hint}`) },
    locations: [{ physicalLocation: { artifactLocation: { uri, uriBaseId: '%SRCROOT%' }, region } }],
  };
}

/** Names a file's findings by their redacted text, so that a name outlasts edits elsewhere and holds no secret. */
function fingerprinter(uri: string): (message: Message, excerpt?: string) => string {
  const counts = new Map<string, number>();
  return ({ ruleId, message, line, column, endLine, endColumn }, excerpt) => {
    // A finding with no extent is about the file, not its line. The numbers in a message are lines, counts and ages.
    const marked = line === endLine && column === endColumn ? '' : excerpt;
    const parts = JSON.stringify([uri, ruleId, message.replace(/\d+/g, ''), marked]);
    const hash = digest(parts);
    counts.set(hash, (counts.get(hash) ?? 0) + 1);
    return `${hash}:${counts.get(hash)}`;
  };
}

/** Cut at a word where one ends near the limit, and never inside an escape or a character. */
function description(text: string): string {
  const whole = literal(text);
  if (whole.length <= LONGEST_DESCRIPTION) return whole;
  return `${whole.slice(0, LONGEST_DESCRIPTION - 1).replace(/ \S{0,40}$|[{}\\\ud800-\udbff]+$/, '')}…`;
}

/** In a SARIF message, braces mark a placeholder and square brackets a link. */
function literal(text: string): string {
  return text.replace(/[{}]/g, '$&$&').replace(/[[\]]|\\(?=\\*[[\]])/g, '\\$&');
}
