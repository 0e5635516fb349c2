import { chmodSync } from 'node:fs';
import { run } from './run.ts';

run('tsx', ['scripts/generate/index.ts']);
run('electron-vite', ['build', '--logLevel', 'warn', '--ignoreConfigWarning']);
run('vite', ['build', '--config', 'vite.client.config.ts']);
chmodSync('dist/node/sightline.js', 0o755);
