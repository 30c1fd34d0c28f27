export { default } from '../../dist/presets/handoff-bridge.js';
