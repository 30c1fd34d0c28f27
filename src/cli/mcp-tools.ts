import type { CallToolResult, Tool } from '@modelcontextprotocol/server';
import { attempt, oneOf, Refusal, UsageError } from '../base/errors.ts';
import { type Fields, isFields } from '../base/fields.ts';
import { leadsOut, relativePath } from '../base/paths.ts';
import { joinLines, listed, quote } from '../base/text.ts';
import { cutShort } from '../hosts/agents/replies.ts';
import { realPath, statOf } from '../project/files.ts';
import type { Project } from '../project/project.ts';
import { redact } from '../secrets/redact.ts';
import { findNamed, usualNote } from '../workflow/find-handoff.ts';
import { listNotes } from '../workflow/list.ts';
import type { Room } from '../workflow/resume/fit.ts';
import { handoverOf, QUOTED_NOTES, withoutNote } from '../workflow/resume/handover.ts';
import { mayHoldNote, projectRoot } from '../workflow/save/target.ts';
import { writableSchema } from '../workflow/save/writable.ts';
import { checkTargets } from './commands/check.ts';
import { findingsOf, save, verdictOf } from './commands/save.ts';
import { NO_COLORS } from './output.ts';
import { textReport } from './reporters/text.ts';
import { findTargets } from './targets.ts';

// The tools of the MCP server: the commands of the same names, held inside the project.

interface Input {
  file?: string;
  text?: string;
  sections?: object;
}

interface McpTool {
  description: string;
  /** What each of its inputs is. `sections` is an object, and the others are strings. */
  inputs: { [Name in keyof Input]: string };
  /** `file` is absolute. Throws where the call fails. */
  call: (project: Project, input: Input) => string | Promise<string>;
}

/** Clients cut a result at some 10,000 tokens. */
const ROOM: Room = { most: 30_000, sizeOf: (text) => Buffer.byteLength(text) };

const TOOLS: Record<string, McpTool> = {
  resume: {
    description:
      "Gives the project's handoff note, and what the repository says has changed since. Call it before you go on with earlier work.",
    inputs: { file: "a note or a folder; by default the project's note" },
    call(project, { file = project.cwd }) {
      const [note, ...others] = findNamed(project, file);
      if (!note) return withoutNote(project) || 'No handoff file was found.';
      note.requireReadable();
      return `${QUOTED_NOTES}\n${handoverOf([note, ...others], { room: ROOM, isNamed: !statOf(file)?.isDirectory() })}`;
    },
  },
  check: {
    description:
      'Checks handoff notes for missing parts, placeholders, secrets, and claims that the repository refutes.',
    inputs: {
      file: 'a note or a folder; by default all notes',
      text: 'Markdown to check as if it were that file; it is not saved',
    },
    async call(project, { file, text }) {
      const found =
        text === undefined
          ? await findTargets(project, [file ?? projectRoot(project)], {})
          : { targets: [{ path: file, content: Buffer.from(text), reach: 'named' as const }], problems: [] };
      const files = await checkTargets(project, found, {});
      const report = textReport(files, { project, quiet: false }, NO_COLORS);
      if (found.problems.length > 0) throw new UsageError(joinLines(...found.problems, files.length > 0 && report));
      return report;
    },
  },
  list: {
    description: 'Lists the handoff notes of all worktrees, each with its state, task, next step and blockers.',
    inputs: {},
    call: (project) => JSON.stringify({ notes: listNotes(project) }),
  },
  save: {
    description:
      'Checks and saves the handoff note for the next session. Give only the sections that changed, in Markdown text. Each replaces its namesake whole, so repeat what still holds. The date and the state of git are filled in. A first note needs the goal, the progress and a next action. Call passed or verified only what you ran, and write no secret.',
    inputs: { file: "by default the project's note", sections: 'an empty list says None' },
    async call(project, { file = usualNote(project).path!, sections }) {
      const candidate = { content: Buffer.from(JSON.stringify(sections)), name: 'sections.json' };
      const outcome = await save(project, relativePath(project.cwd, file), () => candidate, { update: true });
      const text = joinLines(findingsOf(outcome, NO_COLORS), verdictOf(outcome))!;
      if (outcome.refusal !== undefined) throw new Refusal(text);
      return text;
    },
  },
};

export function listTools(project: Project): Tool[] {
  return Object.entries(TOOLS).map(([name, { description, inputs }]) => {
    const properties = Object.entries(inputs).map(([key, description]) => [
      key,
      key === 'sections' ? { ...schemaOfSections(project), description } : { type: 'string', description },
    ]);
    const required = inputs.sections && ['sections'];
    const inputSchema = { type: 'object', properties: Object.fromEntries(properties) as object, required };
    return {
      name,
      description,
      inputSchema,
      annotations: { readOnlyHint: !required, destructiveHint: false, openWorldHint: false },
    } as Tool;
  });
}

/** Never throws. */
export async function callTool(project: Project, name: string, input: Fields = {}): Promise<CallToolResult> {
  const result = (text: string, isError: boolean): CallToolResult => {
    const gaps = project.gaps();
    const all = joinLines(...gaps.map(({ message }) => `Not checked: ${message}`), text)!;
    return {
      content: [{ type: 'text', text: cutShort(all, ROOM.most * 1.1) }],
      isError: isError || gaps.some((it) => it.hidesErrors),
    };
  };
  try {
    const tool = TOOLS[oneOf('The tool', name, Object.keys(TOOLS))]!;
    const { file, ...others } = readInput(tool, input);
    return result(await tool.call(project, { ...others, file: file ? inProject(project, file) : undefined }), false);
  } catch (error) {
    return result(redact((error as Error).message), true);
  }
}

/** Under a bad config there are still tools, and each call says what is wrong. */
function schemaOfSections(project: Project): object {
  return { ...attempt(() => writableSchema(usualNote(project).format.root)), type: 'object' };
}

function readInput({ inputs }: McpTool, given: Fields): Input {
  // Some models send null for what they leave out.
  const input = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null));
  for (const [key, value] of Object.entries(input)) {
    if (!Object.hasOwn(inputs, key))
      throw new UsageError(
        `This tool takes ${listed(Object.keys(inputs), 'and') || 'nothing'}, and no ${quote(redact(key))}`,
      );
    if (key !== 'sections' && typeof value !== 'string') throw new UsageError(`"${key}" must be a string`);
  }
  if (inputs.sections && !isFields(input.sections))
    throw new UsageError('"sections" must be an object with a key for each section that changed');
  return input;
}

/** Only notes are read, or the tools would get round what the client lets its model see. */
function inProject(project: Project, given: string): string {
  const file = project.resolve(given);
  const relative = relativePath(projectRoot(project), realPath(file));
  if (leadsOut(relative) || /(?:^|\/)\.git(?:\/|$)/i.test(relative))
    throw new Refusal(`${given} is outside the project`);
  if (statOf(file)?.isDirectory() || mayHoldNote(project, file)) return file;
  throw new Refusal(`${given} is neither a folder nor a Markdown file`);
}
