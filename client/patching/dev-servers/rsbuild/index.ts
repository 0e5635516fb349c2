import { bundlerClient } from '../bundler.ts';

type Message =
  | { type: 'hash'; data: string }
  | { type: 'ok' | 'warnings' }
  | { type: 'errors'; data: { text: string[] } }
  | { type: 'other' };

export const rsbuild = bundlerClient<Message>({
  name: 'Rsbuild',
  socketUrl: /\/rsbuild-hmr\b/,
  read(message) {
    if (message.type === 'hash') return { hash: message.data };
    if (message.type === 'errors') return { phase: 'built', error: message.data.text[0] };
    return message.type === 'ok' || message.type === 'warnings' ? { phase: 'built' } : undefined;
  },
});
