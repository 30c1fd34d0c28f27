// For an agent that we have no hooks for.
import path from 'node:path';
import { joinLines, listed } from '../../base/text.ts';
import { statOf } from '../../project/files.ts';
import { clientsWithSkills, wiredClients } from './agent.ts';
import { ABSENT, again, broken, type SetupTarget, wired } from './check.ts';
import { presetArgument } from './preset.ts';
import { fromRoot, type Site } from './site.ts';
import { planSkills, removeSkills, withPresetInCommands } from './skills.ts';

const FOLDER = '.agents/skills';
const FOR_AGENTS_FILE = `For an agent that reads no skills, add this to AGENTS.md:
  When you go on with earlier work, first run \`handoff-lint resume --full\`.
  Run each test or build as \`handoff-lint run -- COMMAND\`.
  To leave a handoff, follow ${FOLDER}/save-handoff/SKILL.md.`;

export const skillsTarget: SetupTarget = {
  add(site) {
    const steps = planSkills(FOLDER, site);
    const last = steps.at(-1)!;
    last.note = joinLines(
      last.note,
      withPresetInCommands(FOR_AGENTS_FILE, presetArgument(site) ?? '') + withoutHooks(site),
    );
    return steps;
  },
  remove(site) {
    const users = clientsWithSkills(FOLDER, site);
    const note = `Kept, since the setup of ${listed(users, 'and')} has them too.`;
    return users.length > 0 ? [{ file: path.join(site.root, FOLDER), note }] : removeSkills(FOLDER, site);
  },
  check(site) {
    const files = planSkills(FOLDER, site).map(({ file }) => file);
    const missing = files.filter((file) => !statOf(file)).map((file) => fromRoot(site, file));
    if (missing.length === files.length) return ABSENT;
    const verdict = missing[0]
      ? broken(`${missing[0]} is gone. ${again('skills')}`)
      : wired(`Only an agent can try them.${withoutHooks(site)}`);
    return { file: FOLDER, ...verdict };
  },
};

/** A further line for a project in which no client has our hooks. */
export function withoutHooks(site: Site): string {
  if (wiredClients(site).length > 0) return '';
  return `
This project has no agent hooks. So no handover comes unasked, no run is recorded unasked, and nothing stops an agent that
writes a secret or overwrites the manual notes with its own tools. \`handoff-lint setup git\` catches both at a commit.`;
}
