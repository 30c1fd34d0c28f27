import { spawnSync } from 'node:child_process';
import fs from 'node:fs';

const GNU_TIME = '/usr/bin/time';

// This variable slows Node's start, which would flatter every ratio.
const env = { ...process.env, NO_COLOR: '1' };
delete env.NODE_EXTRA_CA_CERTS;

/** Runs the jobs in turn, round after round, so that a change in the machine's load falls on all of them. */
export function measure(jobs, rounds) {
  for (const job of jobs) checkOutcome(job, run(job));
  const times = jobs.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, job] of jobs.entries()) {
      if (round >= (job.rounds ?? rounds)) continue;
      const start = performance.now();
      run(job);
      times[index].push(performance.now() - start);
    }
  }
  return jobs.map((job, index) => ({ name: job.name, ms: median(times[index]), mb: peakMegabytes(job) }));
}

function run({ command: [program, ...args], cwd, input = '' }) {
  return spawnSync(program, args, { cwd, input, env, maxBuffer: 2 ** 30 });
}

/** A tool that fails at once would look fast. */
function checkOutcome({ name, prints }, { status, stdout, stderr }) {
  const output = `${stdout}${stderr}`;
  if ((status !== 0 && status !== 1) || !prints.test(output)) {
    throw new Error(`${name} ended with status ${status}, and printed: ${output.slice(-500)}`);
  }
}

function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Undefined where GNU time is not installed. */
function peakMegabytes(job) {
  if (!fs.existsSync(GNU_TIME)) return undefined;
  const { stderr } = run({ ...job, command: [GNU_TIME, '-f', 'peak %M', ...job.command] });
  const kilobytes = /peak (\d+)\s*$/.exec(stderr)?.[1];
  return kilobytes && (kilobytes * 1024) / 1e6;
}
