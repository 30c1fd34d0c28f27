// Runs on every install from a checkout or a git URL. It prints nothing on standard output, which pre-commit parses.
import { execSync } from 'node:child_process';
import fs from 'node:fs';

const stdio = ['ignore', process.stderr, 'inherit'];

// pre-commit installs without the devDependencies that the build needs.
if (!fs.existsSync('node_modules/typescript')) {
  execSync('npm install --include=dev --ignore-scripts --no-save --no-audit --no-fund --global=false --prefix=.', {
    stdio,
  });
}
await import('./build.js');
