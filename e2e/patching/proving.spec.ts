import { cpSync, realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../services/base/package.ts';
import { tempFolder } from '../../services/testing/host.ts';
import { connectHttp } from '../../services/testing/mcp-client.ts';
import { serveProving } from '../apps/proving/serve.ts';
import { BACKENDS, expect, launch, read, test } from '../browser/fixtures.ts';
import { filesIn } from './apps.ts';

const PROVING = join(PACKAGE_ROOT, 'e2e/apps/proving');

/** For each app: its sign-in page, a style that applies to it, and a mistake in the line of its heading. */
const APPS = {
  react: {
    page: 'src/features/auth/SignInPage.jsx',
    style: { file: 'src/styles/base.css', oldText: '--text: #18181b', newText: '--text: #0000ff' },
    mistake: '{form.absent.name}',
    line: 33,
  },
  vue: {
    page: 'src/views/SignInView.vue',
    style: { file: 'src/views/SignInView.vue', oldText: 'h1 {', newText: 'h1 {\n  color: #00f;' },
    mistake: '{{ form.absent.name }}',
    line: 30,
  },
};

for (const name of ['react', 'vue'] as const) {
  test.describe(`The edit loop on the proving ground's ${name} app`, () => {
    const { page, style, mistake, line } = APPS[name];
    let root: string;
    let served: Awaited<ReturnType<typeof serveProving>>;
    test.beforeAll(async () => {
      root = tempFolder();
      cpSync(join(PROVING, name), root, { recursive: true });
      symlinkSync(realpathSync(join(PROVING, 'node_modules')), join(root, 'node_modules'), 'junction');
      served = await serveProving(name, { config: { root, logLevel: 'silent', server: { watch: {} } } });
    });
    test.afterAll(() => served.close());

    for (const backend of BACKENDS) {
      test(`patches, saves and checks, ${backend}`, async () => {
        const host = await launch(backend, { allow: ['code'], allowHotPatching: true });
        const agent = await connectHttp(host, { name: 'fixer', project: root });
        const files = filesIn(root);
        const heading = () =>
          read(agent, "((h1) => [h1.textContent, getComputedStyle(h1).color])(document.querySelector('h1'))");
        const patched = [expect.stringMatching(/^Welcome to/), 'rgb(0, 0, 255)'];
        try {
          await agent.call('open_page', { url: served.url });
          await agent.call('fill', { target: { role: 'textbox', name: 'Email' }, value: 'a@b.c' });
          await agent.call('patch_code', { file: page, oldText: 'Sign in to', newText: 'Welcome to' });
          await agent.call('patch_code', style);
          expect(await heading()).toEqual(patched);
          expect(await agent.call('save_patch')).toMatchObject({
            files: [...new Set([page, style.file])],
            status: 'ok',
          });
          expect(await heading()).toEqual(patched);
          expect(await read(agent, "document.querySelector('[name=email]').value")).toBe('a@b.c');

          files.edit(page, 'Welcome', mistake);
          expect(await agent.call('check_app')).toMatchObject({
            status: 'broken',
            errors: [{ source: `${page}:${line}` }],
          });
          expect((await agent.call('press_key', { key: 'Shift' })).note).toContain('The page is broken');
          files.edit(page, mistake, 'Sign in');
          files.edit(style.file, style.newText, style.oldText);
          expect(await agent.call('check_app', { files: [page] })).toMatchObject({
            status: 'ok',
            errors: [],
          });
          expect((await heading())[0]).toMatch(/^Sign in to/);
        } finally {
          await agent.close();
          await host.close();
        }
      });
    }
  });
}
