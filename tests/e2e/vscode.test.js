import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { Editor } from '../hosts/editor.js';
import { token } from '../hosts/support.js';
import { packageRoot, TestProject } from '../support/project.js';

test(
  'the extension packs, and its server answers with the native parser or without',
  { timeout: 600_000 },
  async () => {
    const folder = new TestProject({}, { git: false });
    execFileSync(process.execPath, ['scripts/vscode.js', folder.path('a.vsix')], { cwd: packageRoot });
    execFileSync('unzip', ['-q', 'a.vsix'], { cwd: folder.dir });
    const { version, main } = JSON.parse(folder.read('extension/package.json'));
    expect(version).toBe(manifest.version);
    const [program] = /server\/[\w/-]+\.cjs/.exec(folder.read(`extension/${main}`));

    const project = new TestProject();
    const start = () => Editor.start(project, { args: [folder.path(`extension/${program}`), 'lsp', '--stdio'] });
    const pastFallbackLimit = `# Notes\n\n${'a, '.repeat(110_000)}\n`;
    const mentionsFallback = (findings) => findings.some(({ message }) => message.includes('fallback parser'));
    expect(mentionsFallback(await (await start()).open('HANDOFF.md', pastFallbackLimit))).toBe(false);

    // As on a platform other than the one that packed it.
    fs.rmSync(folder.path('extension/server/node_modules/@bruits'), { recursive: true });
    const editor = await start();
    expect(await editor.open('HANDOFF.md', token)).toContainEqual(expect.objectContaining({ code: 'no-secrets' }));
    expect(mentionsFallback(await editor.type('HANDOFF.md', pastFallbackLimit))).toBe(true);
  },
);
