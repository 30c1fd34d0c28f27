import { UsageError } from '../../base/errors.ts';
import { clients, isClientName } from '../agents/clients/index.ts';
import { planAgent, removeAgent, wiredClients } from './agent.ts';
import { checkAgent, checkGitHook, checkWorkflow, type Verdict } from './check.ts';
import { planGitHook, removeGitHook, scriptsWithCheck } from './git-hook.ts';
import { planWorkflow, removeWorkflow } from './github.ts';
import { removePointer } from './launcher.ts';
import { carryOut, type FileOutcome, type Step } from './plan.ts';
import { findPreset } from './preset.ts';
import { findSite, type Site } from './site.ts';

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

interface SetupTarget {
  add: (site: Site) => Step[];
  remove: (site: Site) => Step[];
  check: (site: Site) => Verdict;
}

export const setupTargets = [...Object.keys(clients), 'git', 'github'];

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
  const users = [...wiredClients(site), ...(scriptsWithCheck(site).length > 0 ? ['git'] : [])];
  const isLast = users.every((user) => user === target) && steps.every((step) => !step.isInUse);
  return carryOut([...steps, ...(isLast && target !== 'github' ? removePointer(site) : [])], site, dryRun);
}

/** Says what is wired, and whether it answers. It writes nothing in the project. */
export function checkSetup(targets: string[], { cwd, packageRoot }: SetupOptions): (Verdict & { target: string })[] {
  const site = findSite(cwd, packageRoot);
  return targets.map((target) => ({ target, ...targetNamed(target).check(site) }));
}

function targetNamed(name: string): SetupTarget {
  if (name === 'git') return { add: planGitHook, remove: removeGitHook, check: checkGitHook };
  if (name === 'github') return { add: planWorkflow, remove: removeWorkflow, check: checkWorkflow };
  if (!isClientName(name))
    throw new UsageError(`Cannot set up ${JSON.stringify(name)}. Choose one of: ${setupTargets.join(', ')}`);
  return {
    add: (site) => planAgent(name, site),
    remove: (site) => removeAgent(name, site),
    check: (site) => checkAgent(name, site),
  };
}
