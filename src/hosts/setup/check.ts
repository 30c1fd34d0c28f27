// `setup --check`. A repository may be a stranger's, so nothing of it runs: no line of its settings, no edited launcher,
// no preset and no copy of the command but the one that the user started. What runs is made anew here.
import fs from 'node:fs';
import path from 'node:path';
import { catching, faultOf, Refusal, UsageError } from '../../base/errors.ts';
import { parseFields } from '../../base/fields.ts';
import { listed } from '../../base/text.ts';
import { realPath } from '../../project/files.ts';
import { layoutAt } from '../../project/git/layout.ts';
import { Project } from '../../project/project.ts';
import { type ClientName, clients } from '../agents/clients/index.ts';
import { pluginText, presetOfPlugin, programOf } from './agent.ts';
import { findBlock, runsCheck } from './commit-script.ts';
import { findHooksFolder, isExecutable, scriptsWithCheck } from './git-hook.ts';
import { problemOf, WORKFLOW_FILE } from './github.ts';
import { findCheckingConfig, findHuskyFolder, findRewriter, isFrameworksHook } from './hook-managers.ts';
import { type Launcher, launcherOf, launcherText } from './launcher.ts';
import { builtCommand, commandOfHooks, commandOnPath, firstChoiceOf } from './places.ts';
import { isInProject, isSameText, readEditable, type Step } from './plan.ts';
import { asPresetArgument, presetArgumentIn, standingOfPreset } from './preset.ts';
import { probeAgent, probeCommit } from './probe.ts';
import { hasHooks, surveyHooks } from './settings.ts';
import { fromRoot, type Site } from './site.ts';
import { readWorkflow } from './workflow-text.ts';

export interface Verdict {
  /** `wired` is all that can be said without running something that is not ours. */
  state: 'answers' | 'wired' | 'broken' | 'absent';
  /** From the root. */
  file?: string;
  note?: string;
}

export interface SetupTarget {
  add: (site: Site) => Step[];
  remove: (site: Site) => Step[];
  check: (site: Site) => Verdict;
  /** For one that runs the command on this machine. */
  isWired?: (site: Site) => boolean;
}

/** Gives the first fault, if there is one. */
type Probe = () => string | undefined;

export const ABSENT: Verdict = { state: 'absent' };
export const wired = (note: string): Verdict => ({ state: 'wired', note });
export const broken = (note: string): Verdict => ({ state: 'broken', note });
export const again = (target: string) => `Run \`handoff-lint setup ${target}\`.`;

export function checkAgent(name: ClientName, site: Site): Verdict {
  const file = clients[name].settingsFile;
  const settings = readEditable(path.join(site.root, file)) ?? '';
  return hasHooks(settings, name) ? { file, ...orBroken(() => judgeAgent(name, settings, site)) } : ABSENT;
}

export function checkGitHook(site: Site): Verdict {
  const folder = findHooksFolder(site);
  if (!folder) return ABSENT;
  const entry = path.join(folder, 'pre-commit');
  const hook = readEditable(entry) ?? '';
  const config = findCheckingConfig(site, hook);
  const isHusky = hook !== '' && path.dirname(folder) === findHuskyFolder(site, folder);
  const file =
    config ?? (isHusky ? path.join(folder, '../pre-commit') : entry + (isFrameworksHook(hook) ? '.legacy' : ''));
  const script = readEditable(file) ?? '';

  if (!config && !runsCheck(script)) {
    const [idle] = scriptsWithCheck(site);
    const note = `Git does not run this script. ${again('git')}`;
    return idle ? { file: fromRoot(site, idle), ...broken(note) } : ABSENT;
  }
  const off = [entry, ...(config || isHusky ? [] : [file])].find((each) => !fs.existsSync(each) || !isExecutable(each));
  if (off) return { file: fromRoot(site, off), ...broken('It is not executable, so it is skipped.') };
  const block = findBlock(script);
  if (!block?.isCurrent)
    return { file: fromRoot(site, file), ...wired('Not tried, since the check is not as setup writes it.') };
  const verdict = tryHooks(site, block.inProject, [presetArgumentIn(block.call)], () =>
    probeCommit(block.inProject, site),
  );
  const rewriter = findRewriter(site, hook)?.name;
  if (rewriter) verdict.note = `${verdict.note ?? ''} ${rewriter} may rewrite this hook. ${again('git')}`.trim();
  return { file: fromRoot(site, file), ...verdict };
}

export function checkWorkflow(site: Site): Verdict {
  const text = readEditable(path.join(site.root, WORKFLOW_FILE));
  if (text === undefined) return ABSENT;
  const ours = readWorkflow(text);
  const verdict = orBroken(() => {
    const problem = ours && problemOf(ours.install, site);
    if (problem) return broken(problem);
    if (!ours) return wired('Not checked, since the workflow is your own.');
    const preset = standingOfPreset(ours.preset, site);
    return preset === 'missing' ? broken(`There is no${ours.preset}.`) : wired('Only GitHub can run it.');
  });
  return { file: WORKFLOW_FILE, ...verdict };
}

function judgeAgent(name: ClientName, settings: string, site: Site): Verdict {
  const client = clients[name];
  const program = programOf(name, site);
  const judge = (presets: string[]) =>
    judgeLauncher(name, launcherOf(client), site, presets, () => probeAgent(name, program, site));
  if (name === 'opencode') {
    const preset = presetOfPlugin(settings);
    return isSameText(settings, pluginText(preset, site))
      ? judge([asPresetArgument(preset)])
      : differs(client.settingsFile, name);
  }
  const hooks = surveyHooks(settings, name, program);
  const eventsOf = (state: string) => [...new Set(hooks.filter((it) => it.state === state).map((it) => it.event))];
  const [missing, other] = [eventsOf('missing'), eventsOf('other')];
  if (missing.length > 0) return broken(`There is no hook for ${listed(missing, 'and')}. ${again(name)}`);
  const local = readEditable(path.join(site.root, client.settingsFile.replace(/json$/, 'local.json'))) ?? '{}';
  if ((parseFields(local).disableAllHooks ?? parseFields(settings).disableAllHooks) === true)
    return broken('"disableAllHooks" switches them off.');
  if (other.length > 0)
    return wired(`Not tried, since the line for ${listed(other, 'and')} is not as setup writes it.`);

  return judge(hooks.map(({ preset }) => preset));
}

export function differs(file: string, target: string): Verdict {
  return wired(`Not tried, since ${file} differs from what setup writes. ${again(target)}`);
}

export function judgeLauncher(
  target: string,
  launcher: Launcher,
  site: Site,
  presets: string[],
  probe: Probe,
): Verdict {
  const file = path.join(site.root, launcher.file);
  const text = readEditable(file);
  if (text === undefined) return broken(`${launcher.file} is gone. ${again(target)}`);
  const inProject = firstChoiceOf(text);
  if (inProject === undefined || !isSameText(text, launcherText(launcher, inProject, site)))
    return differs(launcher.file, target);
  // Node follows links, and the launcher looks for the command from where it really lies.
  if (path.resolve(realPath(file), '../../..') !== site.root)
    return wired(`Not tried, since a symbolic link leads to ${launcher.file}.`);
  return tryHooks(site, inProject, presets, probe);
}

function tryHooks(site: Site, inProject: string, presets: string[], probe: Probe): Verdict {
  const command = commandOfHooks(site.root, site.gitFolder, inProject);
  if (!command) return broken('The hooks find no handoff-lint. Install it, in the project or globally.');
  const standings = presets.map((preset) => standingOfPreset(preset, site));
  if (standings.includes('missing')) return broken(`There is no${presets[standings.indexOf('missing')]}.`);
  // With a preset of the team's own, the config may name schemas that are unknown here.
  const badConfig =
    !standings.includes('code') && faultOf(UsageError, () => new Project({ cwd: site.root }).configAt(site.root));
  if (badConfig) return broken(`The hooks check nothing under a bad config: ${badConfig}`);

  const isRunning = command === realPath(path.join(site.packageRoot, builtCommand));
  const isGlobal = command === realPath(commandOnPath() ?? '.') && !isInProject(site, command);
  if (!isRunning && !isGlobal) return wired(`Not tried, since the hooks run another copy. Ask that one: ${command}`);
  // The launcher reads `.git` itself, so one that git does not take could lead it elsewhere.
  if (fs.existsSync(path.join(site.root, '.git')) && (layoutAt(site.root)?.commonDirectory ?? '') !== site.gitFolder)
    return wired('Not tried, since git does not read .git as the hooks do.');
  if (process.platform === 'win32' && !process.env.SHELL) return wired('Not tried, since that takes a POSIX shell.');
  const fault = probe();
  if (fault) return broken(fault);
  return { state: 'answers', ...(standings.includes('code') && { note: 'Tried without the preset, which is code.' }) };
}

export function orBroken(judge: () => Verdict): Verdict {
  return catching(Refusal, judge, ({ message }) => broken(message.replace(/^Cannot change [^:]*: i/, 'I')));
}
