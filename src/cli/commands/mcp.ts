import type * as Mcp from '@modelcontextprotocol/server';
import type * as Stdio from '@modelcontextprotocol/server/stdio';
import manifest from '../../../package.json' with { type: 'json' };
import { loadDependency } from '../../base/dependency.ts';
import { nearestLayout } from '../../project/git/layout.ts';
import { Project } from '../../project/project.ts';
import { loadPreset } from '../../workflow/load-preset.ts';
import { projectRoot } from '../../workflow/save/target.ts';
import { openProject, readArguments } from '../arguments.ts';
import { callTool, listTools } from '../mcp-tools.ts';
import { keepLogsOutOfProtocol } from '../output.ts';

const INSTRUCTIONS =
  'Call resume before you go on with earlier work, and save when the user asks for a handoff. Never write a handoff another way.';

export async function run(args: string[]): Promise<number> {
  const { values } = readArguments(args, [], { preset: { type: 'string' }, 'project-root': { type: 'string' } });
  const cwd = projectRoot(openProject({ projectRoot: values['project-root'] ?? '.' }));
  keepLogsOutOfProtocol();
  const preset = await loadPreset(values.preset, cwd, nearestLayout(cwd)?.root);
  const open = (): Project => new Project({ cwd, preset });
  const { Server } = loadDependency<typeof Mcp>('@modelcontextprotocol/server');
  // One call at a time, so that a save builds on the one before it.
  let last = Promise.resolve<Mcp.CallToolResult>({ content: [] });
  loadDependency<typeof Stdio>('@modelcontextprotocol/server/stdio').serveStdio(() => {
    const { name, version } = manifest;
    const server = new Server({ name, version }, { capabilities: { tools: {} }, instructions: INSTRUCTIONS });
    server.setRequestHandler('tools/list', () => ({ tools: listTools(open()) }));
    server.setRequestHandler(
      'tools/call',
      ({ params }) => (last = last.then(() => callTool(open(), params.name, params.arguments))),
    );
    return server;
  });
  return 0;
}
