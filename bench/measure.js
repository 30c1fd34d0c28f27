import { spawnSync } from 'node:child_process';
import fs from 'node:fs';

const GNU_TIME = '/usr/bin/time';

// This variable slows Node's start, which would flatter every ratio.
const env = { ...process.env, NO_COLOR: '1' };
delete env.NODE_EXTRA_CA_CERTS;

/**
 * Runs the jobs in turn, round after round, so that a change in the machine's load falls on all of them.
 * The first round also checks their output and takes their memory; the median passes over its cold caches.
 */
export function measure(jobs, rounds) {
  const megabytes = [];
  const times = jobs.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, job] of jobs.entries()) {
      if (round >= (job.rounds ?? rounds)) continue;
      const start = performance.now();
      if (round === 0) megabytes[index] = runChecked(job);
      else run(job);
      times[index].push(performance.now() - start);
    }
  }
  return jobs.map((job, index) => ({ name: job.name, ms: median(times[index]), mb: megabytes[index] }));
}

function run({ command: [program, ...args], cwd, input = '', env: own }) {
  return spawnSync(program, args, { cwd, input, env: { ...env, ...own }, maxBuffer: 2 ** 30 });
}

/** Gives the peak memory, where GNU time is installed. */
function runChecked(job) {
  const hasTime = process.platform === 'linux' && fs.existsSync(GNU_TIME);
  const timed = hasTime ? [GNU_TIME, '--quiet', '--format', 'peak %M'] : [];
  const { status, stdout, stderr } = run({ ...job, command: [...timed, ...job.command] });
  const [, output, kilobytes] = /^([^]*?)(?:peak (\d+)\n)?$/.exec(`${stdout}${stderr}`);
  // A tool that fails at once would look fast.
  if ((status !== 0 && status !== 1) || !job.prints.test(output)) {
    throw new Error(`${job.name} ended with status ${status}, and printed: ${output.slice(-500)}`);
  }
  return kilobytes && (kilobytes * 1024) / 1e6;
}

function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}
