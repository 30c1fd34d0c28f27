import fs from 'node:fs';
import { build } from 'esbuild';

const BIN = 'dist/bin/handoff-lint.cjs';

export async function bundleCommand() {
  await build({
    entryPoints: ['src/cli/bin.ts'],
    outfile: BIN,
    bundle: true,
    platform: 'node',
    format: 'cjs',
    target: 'node20',
    external: ['yaml', 'unified-language-server'],
    define: { 'import.meta.url': '__filename' },
    logLevel: 'error',
  });
  fs.chmodSync(BIN, 0o755);
}
