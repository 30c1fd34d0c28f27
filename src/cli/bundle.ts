// The entry of the command's large bundle, which the small one of bin.ts loads when there is work to do.
export { main } from './main.ts';
export { warmUp } from './warm-up.ts';

export const loadAnswer = () => import('../hosts/agents/answer.ts');
