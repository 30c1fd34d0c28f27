import { definePreset } from '../src/engine/define-preset.ts';

export default definePreset(['handoff', 'todolist']);
