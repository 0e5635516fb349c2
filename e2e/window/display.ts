import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';

/** An X display of a test's own, so that its keys reach no other test's window. */
export async function startDisplay() {
  const server = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '900x540x24'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [number] = await once(server.stdout, 'data');
  const env = { DISPLAY: `:${String(number).trim()}` };
  const xdotool = (...args: string[]) =>
    promisify(execFile)('xdotool', args, { env: { ...process.env, ...env } });
  return {
    env,
    /** With no window manager, nothing else gives a window the keyboard. */
    focus: (windowId: number) => xdotool('windowfocus', '--sync', String(windowId)),
    press: (...keys: string[]) => xdotool('key', ...keys),
    type: (text: string) => xdotool('type', text),
    close: () => server.kill(),
  };
}
