import { bundlerClient } from '../bundler.ts';

/** Next.js 15 calls a message's type its `action`. */
interface Message {
  type?: string;
  action?: string;
  hash?: string;
  errors?: { moduleName?: string; message: string }[];
}

export const next = bundlerClient<Message>({
  name: 'Next.js',
  socketUrl: /\/_next\/(?:webpack-)?hmr\b/,
  read({ type, action, hash = '', errors: [error] = [] }) {
    switch (type ?? action) {
      case 'building':
        return { phase: 'building' };
      case 'turbopack-message':
      case 'serverComponentChanges':
        return { bringsCode: true };
      case 'sync':
      case 'built':
        return {
          phase: 'built',
          // Turbopack sends a counter, which also rises for builds that bring this page nothing.
          hash: /^\d{0,9}$/.test(hash) ? undefined : hash,
          error: error && `${error.moduleName ?? ''}\n${error.message}`,
        };
      default:
        return undefined;
    }
  },
});
