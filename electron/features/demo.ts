import { type Demo, startDemo } from '../../services/cli/demo/demo.ts';
import type { WindowContext } from '../ipc/feature.ts';
import { callAsPerson } from './tools.ts';

export function demoFeature({ host }: WindowContext) {
  let running: Promise<Demo> | undefined;
  const forget = (): void => (running = undefined);

  return {
    methods: {
      /** Starts the demo's server unless it runs, and opens the demo in a tab of the person's. */
      async open(): Promise<{ url: string }> {
        if (!running) {
          running = startDemo(host.home);
          running.then(({ ended }) => ended).then(forget, forget);
        }
        const { url } = await running;
        await callAsPerson(host, 'browser', 'open_page', { url });
        return { url };
      },
    },
  };
}
