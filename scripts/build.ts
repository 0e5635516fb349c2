import { chmodSync } from 'node:fs';
import { buildClientPackage } from './client-package.ts';
import { copyOnnxRuntime } from './onnx-runtime.ts';
import { writePluginTypes } from './plugin-types.ts';
import { run } from './run.ts';

run('tsx', ['scripts/generate/index.ts']);
run('electron-vite', ['build', '--logLevel', 'warn', '--ignoreConfigWarning']);
for (const mode of ['app', 'injected', 'clock', 'storage'])
  run('vite', ['build', '--config', 'vite.client.config.ts', '--mode', mode]);
writePluginTypes();
await buildClientPackage();
run('tsc', ['-p', 'tsconfig.sdk.json']);
copyOnnxRuntime();
chmodSync('dist/node/sightline.js', 0o755);
