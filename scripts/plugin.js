// Builds dist/plugin: the command, hooks and skills as a plugin that needs only Node, and is its own marketplace.
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { addHooks } from '../dist/src/hosts/setup/settings.js';
import { copyCommand, licences, readJson } from './standalone.js';

const FOLDER = 'dist/plugin';
const HOOK = 'hooks/handoff-lint.cjs';
/** Claude Code puts a plugin's bin on the PATH of its shell tool. */
const SHIM = '#!/bin/sh\nexec node "$(dirname "$0")/../dist/bin/handoff-lint.cjs" "$@"\n';

export async function buildPlugin() {
  copyCommand(FOLDER);
  for (const part of ['skills', 'dist/templates', 'LICENSE'])
    fs.cpSync(part, path.join(FOLDER, part), { recursive: true });
  write('THIRD-PARTY.txt', licences());
  write('bin/handoff-lint', SHIM, { mode: 0o755 });
  await build({
    entryPoints: ['src/cli/plugin-hook.ts'],
    outfile: path.join(FOLDER, HOOK),
    bundle: true,
    platform: 'node',
    target: 'node20',
    logLevel: 'error',
  });

  // Both clients read hooks/hooks.json unless the manifest names another file.
  write('hooks/hooks.json', addHooks(undefined, 'claude', `node "\${CLAUDE_PLUGIN_ROOT}/${HOOK}"`));
  write('hooks/codex.json', addHooks(undefined, 'codex', `node "\${PLUGIN_ROOT}/${HOOK}"`));
  copyJson('.claude-plugin/plugin.json');
  copyJson('.codex-plugin/plugin.json', (manifest) => (manifest.hooks = './hooks/codex.json'));
  // The repository's marketplaces lead here.
  copyJson('.claude-plugin/marketplace.json', ({ plugins }) => (plugins[0].source = './'));
  copyJson('.agents/plugins/marketplace.json', ({ plugins }) => (plugins[0].source.path = './'));
}

function copyJson(file, change) {
  const value = readJson(file);
  change?.(value);
  write(file, `${JSON.stringify(value, undefined, 2)}\n`);
}

function write(file, text, options) {
  fs.mkdirSync(path.dirname(path.join(FOLDER, file)), { recursive: true });
  fs.writeFileSync(path.join(FOLDER, file), text, options);
}
