import { UsageError } from '../../base/errors.ts';
import { clients, isClientName } from '../agents/clients.ts';
import { planAgent } from './agent.ts';
import { planGitHook } from './git-hook.ts';
import { planWorkflow } from './github.ts';
import { carryOut, type Change, type Step } from './plan.ts';
import { findSite, type Site } from './site.ts';

export type { Change };

export interface SetupOptions {
  cwd: string;
  /** The folder of the running handoff-lint package. */
  packageRoot: string;
  dryRun?: boolean;
}

export const setupTargets = [...Object.keys(clients), 'git', 'github'];

/** Wires handoff-lint into the project around `cwd`. Every file is read and checked before the first is written. */
export function setup(target: string, { cwd, packageRoot, dryRun = false }: SetupOptions): Change[] {
  const site = findSite(cwd, packageRoot);
  return carryOut(plan(target, site), site, dryRun);
}

function plan(target: string, site: Site): Step[] {
  if (isClientName(target)) return planAgent(target, site);
  if (target === 'git') return planGitHook(site);
  if (target === 'github') return planWorkflow(site);
  throw new UsageError(`Cannot set up ${JSON.stringify(target)}. Choose one of: ${setupTargets.join(', ')}`);
}
