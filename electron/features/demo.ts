import { type Demo, startDemo } from '../../services/cli/demo/demo.ts';
import type { WindowContext } from '../ipc/feature.ts';
import { callAsPerson } from '../person.ts';

export function demoFeature({ host }: WindowContext) {
  let running: Promise<Demo> | undefined;
  const forget = (): void => (running = undefined);

  return {
    methods: {
      /** Starts the demo's server if needed, and opens the demo in a tab that the user owns. */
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
