import { expect, test } from '@playwright/test';
import { serve } from '../../services/testing/host.ts';
import { connectHttp } from '../../services/testing/mcp-client.ts';
import { launchChromium } from '../support/control-center.ts';
import { serveCopy } from './apps.ts';

export const WAYS = ['with the plugin', 'without the plugin'] as const;

export type Stage = Awaited<ReturnType<typeof openStage>>;

/**
 * An app, a host and an agent. With the plugin the app runs in a browser of the developer's own, and
 * without it in the host's.
 */
export async function openStage(
  framework: 'react' | 'vue',
  way: (typeof WAYS)[number],
  base?: string,
  config?: object,
) {
  const hasPlugin = way === 'with the plugin';
  const host = await serve({ config: { allow: ['code'], allowHotPatching: !hasPlugin, ...config } });
  const app = await serveCopy(framework, hasPlugin ? { hotPatching: true, home: host.home } : undefined, {
    base,
  });
  const agent = await connectHttp(host, { name: 'fixer', project: app.root });
  const browser = hasPlugin ? await launchChromium() : undefined;
  const page = await browser?.newPage();
  if (!page) await agent.call('open_page', { url: app.url });

  const evaluate = async (expression: string) =>
    page ? page.evaluate(expression) : (await agent.call('evaluate', { expression })).result;
  const shows = (css: string, text: string) =>
    test.step(
      `${css} shows ${text}`,
      () =>
        expect
          .poll(() => evaluate(`document.querySelector('${css}')?.textContent`).catch(() => ''))
          .toBe(text),
      { box: true },
    );

  return {
    host,
    app,
    agent,
    evaluate,
    shows,
    click: (css: string) => (page ? page.click(css) : agent.call('click', { target: { css } })),
    async load(path = '') {
      const url = app.url + path;
      await (page ? page.goto(url) : agent.call('navigate_page', { url }));
      await shows('#count', '0');
      await expect.poll(() => agent.call('get_worker_topology')).toHaveLength(1);
    },
    /** The arguments that patch a function with one part of its source replaced. */
    async edited(className: string, methodName: string | undefined, part: string, replacement: string) {
      const { source } = await agent.call('get_method_source', { className, methodName });
      expect(source).toContain(part);
      return { className, methodName, source: source.replace(part, replacement) };
    },
    async patch(className: string, methodName: string | undefined, part: string, replacement: string) {
      return agent.call('patch_code', await this.edited(className, methodName, part, replacement));
    },
    async close() {
      await Promise.all([agent.close(), browser?.close()]);
      await Promise.all([app.close(), host.close()]);
    },
  };
}

/** Shares one stage among the tests of a group, each of which starts on a fresh page with no patches. */
export function useStage(...options: Parameters<typeof openStage>): Stage {
  const stage = {} as Stage;
  test.beforeAll(async () => void Object.assign(stage, await openStage(...options)));
  test.beforeEach(() => stage.load());
  test.afterEach(() => stage.agent.raw('revert_patch'));
  test.afterAll(() => stage.close());
  return stage;
}
