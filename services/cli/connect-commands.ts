import { openHome } from '../base/home.ts';
import {
  type ClientChange,
  type ConnectOptions,
  installClient,
  previewClient,
  uninstallClient,
} from './connect/index.ts';
import { manifest } from './connect/manifest.ts';

export function install(options: ConnectOptions): void {
  report(installClient(openHome(), options), 'Added Sightline to', 'Sightline is already in');
}

export function uninstall(options: ConnectOptions): void {
  report(uninstallClient(options), 'Took Sightline out of', 'Sightline is not in');
}

/** Only the configuration goes to standard output, so that it can be piped. */
export function config(options: ConnectOptions): void {
  if (options.client === 'manifest') {
    console.log(JSON.stringify(manifest(openHome()), null, 2));
    return;
  }
  const { path, text, notes } = previewClient(openHome(), options);
  console.error([`For ${path}:`, ...notes].join('\n'));
  process.stdout.write(text);
}

function report({ path, changed, notes }: ClientChange, ifChanged: string, ifNot: string): void {
  console.log([`${changed ? ifChanged : ifNot} ${path}.`, ...notes].join('\n'));
}
