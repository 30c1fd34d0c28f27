import { runHook } from '../../hosts/agents/hook.ts';

export function run(args: string[]): Promise<number> {
  return runHook(args, () => import('../../hosts/agents/answer.ts'));
}
