// npm run test:clients [-- CLIENT…]: the hooks under the real clients, against a mock model. Needs Linux and iproute2.
// The clients are installed once, in the folder that CLIENTS names or else in node_modules/.cache. ONLY picks scenarios by name.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { clients } from './clients.js';

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(clients);
const unknown = names.find((name) => !Object.hasOwn(clients, name));
if (unknown) throw new Error(`No such client: ${unknown}. Choose from ${Object.keys(clients).join(', ')}`);

const installs = path.resolve(process.env.CLIENTS ?? 'node_modules/.cache/agent-clients');
const missing = names
  .map((name) => clients[name])
  .filter((client) => installedVersion(client.package) !== client.version)
  .map((client) => `${client.package}@${client.version}`);
if (missing.length > 0) {
  fs.mkdirSync(installs, { recursive: true });
  const options = ['--prefix', installs, '--save-exact', '--no-audit', '--no-fund'];
  execFileSync('npm', ['install', ...options, ...missing], { stdio: 'inherit' });
}

const scratch = fs.mkdtempSync(path.join(fs.realpathSync(os.tmpdir()), 'handoff-lint-clients-'));
fs.mkdirSync(path.join(scratch, 'bin'));
// As a global install leaves it.
fs.symlinkSync(path.resolve('dist/bin/handoff-lint.cjs'), path.join(scratch, 'bin/handoff-lint'));
const system = [path.dirname(process.execPath), '/usr/sbin', '/usr/bin', '/sbin', '/bin'];
const env = {
  PATH: [path.join(scratch, 'bin'), path.join(installs, 'node_modules/.bin'), ...system].join(':'),
  HOME: scratch,
  TMPDIR: scratch,
  CLIENT_NAMES: names.join(),
};

// A network namespace of its own leaves a client nothing to reach but the mock, and the environment holds no real key.
const inside = [
  'sh',
  '-c',
  'ip link set lo up && exec "$@"',
  'sh',
  process.execPath,
  '--test-reporter=spec',
  ...(process.env.ONLY ? [`--test-name-pattern=${process.env.ONLY}`] : []),
];
const { status, error } = spawnSync('unshare', ['-rn', ...inside, 'tests/clients/scenarios.js'], {
  env,
  stdio: ['ignore', 'inherit', 'inherit'],
});
fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
if (error) throw error;
process.exitCode = status ?? 1;

function installedVersion(name) {
  const manifest = path.join(installs, 'node_modules', name, 'package.json');
  return fs.existsSync(manifest) ? JSON.parse(fs.readFileSync(manifest, 'utf8')).version : undefined;
}
