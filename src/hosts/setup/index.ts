import { UsageError } from '../../base/errors.ts';
import { clients, isClientName } from '../agents/clients/index.ts';
import { planAgent } from './agent.ts';
import { planGitHook } from './git-hook.ts';
import { planWorkflow } from './github.ts';
import { carryOut, type Change, type Step } from './plan.ts';
import { findPreset } from './preset.ts';
import { findSite, type Site } from './site.ts';

export type { Change };

export interface SetupOptions {
  cwd: string;
  /** The folder of the running handoff-lint package. */
  packageRoot: string;
  /** As `--preset` takes it, from `cwd`. */
  preset?: string;
  dryRun?: boolean;
}

export const setupTargets = [...Object.keys(clients), 'git', 'github'];

/** Wires handoff-lint into the project around `cwd`. Every file is read and checked before the first is written. */
export function setup(target: string, { cwd, packageRoot, preset, dryRun = false }: SetupOptions): Change[] {
  const site = findSite(cwd, packageRoot);
  if (preset !== undefined) site.preset = findPreset(preset, site);
  const steps = plan(target, site);
  if (site.preset?.kind === 'outside') {
    const hook = target === 'git' ? steps.at(-1)! : steps[0]!;
    hook.note =
      `${hook.note ?? ''} The preset lies outside the project, so the hook names its path on this machine.`.trim();
  }
  return carryOut(steps, site, dryRun);
}

function plan(target: string, site: Site): Step[] {
  if (isClientName(target)) return planAgent(target, site);
  if (target === 'git') return planGitHook(site);
  if (target === 'github') return planWorkflow(site);
  throw new UsageError(`Cannot set up ${JSON.stringify(target)}. Choose one of: ${setupTargets.join(', ')}`);
}
