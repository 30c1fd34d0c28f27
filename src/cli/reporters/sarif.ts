import type { Log, ReportingDescriptor, Result } from 'sarif';
import manifest from '../../../package.json' with { type: 'json' };
import type { Project } from '../../project/project.ts';
import type { RuleMeta } from '../../engine/rule.ts';
import type { Message } from '../../generated/report.ts';
import { rulesOf } from '../../workflow/lint.ts';
import { printJson } from '../output.ts';
import type { CheckedFile } from './checked-file.ts';
import { repositoryPath } from './repository-path.ts';

/** SARIF 2.1.0, for code scanning. It has no snippets: such a report is kept and shown far from the repository. */
export function reportSarif(files: CheckedFile[], { project }: { project: Project }): void {
  const rules = rulesOf(project).map(({ meta }) => meta);
  const results = files.flatMap(({ path, messages }) => {
    const uri = repositoryPath(project, path).split('/').map(encodeURIComponent).join('/');
    return messages.map((message) => ({
      ...toResult(uri, message),
      ruleIndex: rules.findIndex(({ id }) => id === message.ruleId),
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
    shortDescription: { text: literal(summary) },
    fullDescription: { text: literal(why) },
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

/** In a SARIF message, braces mark a placeholder and square brackets a link. */
function literal(text: string): string {
  return text.replace(/[{}]/g, '$&$&').replace(/[[\]]|\\(?=\\*[[\]])/g, '\\$&');
}
