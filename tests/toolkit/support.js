import fs from 'node:fs';
import { exampleProject } from '../support/examples.js';
import { packageRoot } from '../support/project.js';

export const RULE = 'team/rule';

/** The save-progress example, with the package installed and team.mjs holding one rule. */
export function teamProject(check = '', { meta = '', preset = `schemas: ['continue'], rules: [rule]` } = {}) {
  const project = exampleProject('save-progress');
  project.write('.git/info/exclude', 'node_modules\n*.mjs\n*.json\n');
  fs.mkdirSync(project.path('node_modules'));
  fs.symlinkSync(packageRoot, project.path('node_modules/handoff-lint'), 'junction');
  project.write(
    'team.mjs',
    `import { definePreset, defineRule } from 'handoff-lint';
    const rule = defineRule({ id: '${RULE}', severity: 'error', summary: 'Ours.', ${meta} }, (context) => {
      const { document, options, report } = context;
      ${check}
    });
    export default definePreset({ ${preset} });`,
  );
  return project;
}
