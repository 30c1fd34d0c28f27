import { oneOf } from '../../base/errors.ts';
import { type ClientName, clients } from '../agents/clients/index.ts';
import { planAgent, removeAgent, wiredClients } from './agent.ts';
import { skillsTarget } from './any-agent.ts';
import { checkAgent, checkGitHook, checkWorkflow, type SetupTarget, type Verdict } from './check.ts';
import { planGitHook, removeGitHook, scriptsWithCheck } from './git-hook.ts';
import { planWorkflow, removeWorkflow } from './github.ts';
import { removePointer } from './launcher.ts';
import { mcpTarget } from './mcp.ts';
import { carryOut, type FileOutcome } from './plan.ts';
import { findPreset } from './preset.ts';
import { findSite } from './site.ts';

export type { FileOutcome, Verdict };

export interface SetupOptions {
  cwd: string;
  /** The folder of the running handoff-lint package. */
  packageRoot: string;
  /** As `--preset` takes it, from `cwd`. */
  preset?: string;
  /** The tarball or URL that CI installs. */
  from?: string;
  dryRun?: boolean;
}

const agentTarget = (name: ClientName): SetupTarget => ({
  add: (site) => planAgent(name, site),
  remove: (site) => removeAgent(name, site),
  check: (site) => checkAgent(name, site),
  isWired: (site) => wiredClients(site).includes(name),
});

const TARGETS: Record<string, SetupTarget> = {
  ...Object.fromEntries(Object.keys(clients).map((name) => [name, agentTarget(name as ClientName)])),
  mcp: mcpTarget,
  skills: skillsTarget,
  git: {
    add: planGitHook,
    remove: removeGitHook,
    check: checkGitHook,
    isWired: (site) => scriptsWithCheck(site).length > 0,
  },
  github: { add: planWorkflow, remove: removeWorkflow, check: checkWorkflow },
};

export const setupTargets = Object.keys(TARGETS);

/** Wires handoff-lint into the project around `cwd`. Every file is read and checked before the first is written. */
export function setup(target: string, { cwd, packageRoot, preset, from, dryRun = false }: SetupOptions): FileOutcome[] {
  const site = { ...findSite(cwd, packageRoot), from };
  if (preset !== undefined) site.preset = findPreset(preset, site);
  const steps = targetNamed(target).add(site);
  if (site.preset?.kind === 'outside') {
    const hook = steps.find((step) => !step.movedFrom)!;
    hook.note =
      `${hook.note ?? ''} The preset lies outside the project, so the hook names its path on this machine.`.trim();
  }
  return carryOut(steps, site, dryRun);
}

/** Takes out what `setup` put in, and leaves what the user wrote or another target needs. */
export function removeSetup(target: string, { cwd, packageRoot, dryRun = false }: SetupOptions): FileOutcome[] {
  const site = findSite(cwd, packageRoot);
  const steps = targetNamed(target).remove(site);
  const users = setupTargets.filter((it) => TARGETS[it]!.isWired?.(site));
  const isLast =
    targetNamed(target).isWired && users.every((user) => user === target) && steps.every((step) => !step.isInUse);
  return carryOut([...steps, ...(isLast ? removePointer(site) : [])], site, dryRun);
}

/** Says what is wired, and whether it answers. It writes nothing in the project. */
export function checkSetup(targets: string[], { cwd, packageRoot }: SetupOptions): (Verdict & { target: string })[] {
  const site = findSite(cwd, packageRoot);
  return targets.map((target) => ({ target, ...targetNamed(target).check(site) }));
}

function targetNamed(name: string): SetupTarget {
  return TARGETS[oneOf('TARGET', name, setupTargets)]!;
}
