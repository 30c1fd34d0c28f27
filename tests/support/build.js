// Brings dist/ up to date before each run, so that tests of the command never meet stale code.
import { execFileSync } from 'node:child_process';

export default function setup(project) {
  const build = () => {
    execFileSync(process.execPath, ['scripts/build.js', '--quick'], { cwd: project.config.root, stdio: 'inherit' });
  };
  build();
  project.onTestsRerun(build);
}
