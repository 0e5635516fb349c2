import { countTokens } from '../../bench/support/tokens.ts';
import { serveProving } from '../apps/proving/serve.ts';
import { button, expect, test } from '../browser/fixtures.ts';
import { linesIn } from '../support/source-lines.ts';

async function inspectSignIn(agent, open, name, use) {
  test.slow();
  const served = await serveProving(name);
  try {
    await open(served.url);
    await agent.call('wait_for', { ...button('Sign in'), timeoutMs: 40_000 });
    await use(
      async (args) => {
        const reply = await agent.call('inspect_element', args);
        expect(countTokens(JSON.stringify(reply))).toBeLessThan(400);
        return reply;
      },
      linesIn(`proving/${name}`).placeOf,
    );
  } finally {
    await open('/cascade');
    await served.close();
  }
}

test("React: a field leads to the app's page, past its wrappers and libraries", ({ agent, open }) =>
  inspectSignIn(agent, open, 'react', async (inspect, placeOf) => {
    const page = 'src/features/auth/SignInPage.jsx';
    const field = await inspect({ target: { role: 'textbox', name: 'Email' } });
    expect(field.source).toBe(placeOf('src/components/ui/input.jsx', '<input'));
    expect(field.owners).toContain(`SignInPage ${placeOf(page, '<TextField')}`);

    const { styles, listeners, problems } = await inspect(button('Sign in'));
    expect(problems).toEqual([]);
    expect(listeners).toEqual([expect.stringContaining(placeOf(page, '<form'))]);
    expect(styles.background.winner).toMatchObject({
      selector: '.button-primary',
      source: placeOf('src/styles/ui.css', 'background: var(--accent)'),
    });
  }));

test("Vue: a library's element is placed at the tag that the app wrote", ({ agent, open }) =>
  inspectSignIn(agent, open, 'vue', async (inspect, placeOf) => {
    const view = 'src/views/SignInView.vue';
    expect((await inspect({ target: { role: 'textbox', name: 'Email' } })).source).toBe(
      placeOf(view, 'form.email'),
    );
    expect(await inspect({ ...button('Sign in'), styles: ['width', 'color'] })).toMatchObject({
      source: placeOf(view, '<el-button'),
      listeners: expect.arrayContaining([expect.stringContaining(`submit: ${placeOf(view, '@submit')}`)]),
      styles: {
        width: { winner: { source: placeOf(view, 'width: 100%') } },
        color: { winner: { source: expect.stringContaining('element-plus') } },
      },
    });
  }));
