import { execFile } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, tempFolder, tempHome } from '../../services/testing/host.ts';
import { connectHttp } from '../../services/testing/mcp-client.ts';
import { connectApp } from '../../services/testing/scripted-app.ts';
import { expect, log, risky, saveTo, test } from './stage.ts';

function sightline(home: string, ...args: string[]): Promise<{ code: number; output: string }> {
  return new Promise((resolve) => {
    const child = execFile(
      process.execPath,
      [CLI, ...args],
      { env: { ...process.env, SIGHTLINE_HOME: home } },
      (_, stdout, stderr) => resolve({ code: child.exitCode, output: stdout + stderr }),
    );
  });
}

test('the page is sandboxed, and runs no script but its own', async ({ center: { app, window } }) => {
  const preferences = await app.evaluate(({ BrowserWindow }) =>
    (BrowserWindow.getAllWindows()[0].webContents as any).getLastWebPreferences(),
  );
  expect(preferences).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false });
  const violation = await window.evaluate(
    () =>
      new Promise((resolve) => {
        document.addEventListener('securitypolicyviolation', (event) => resolve(event.effectiveDirective));
        document.head.append(Object.assign(document.createElement('script'), { textContent: 'void 0' }));
      }),
  );
  expect(violation).toBe('script-src-elem');
});

test('the gate answers no other page, even one with the same preload script', async ({ center: { app } }) => {
  const answer = await app.evaluate(async ({ app, WebContentsView }) => {
    const preload = `${app.getAppPath()}/dist/preload/preload.cjs`;
    const view = new WebContentsView({ webPreferences: { preload, sandbox: true } });
    await view.webContents.loadURL('data:text/html,Another page');
    return view.webContents
      .executeJavaScript("sightline.invoke('agents.clients', []).catch(String)")
      .finally(() => view.webContents.close());
  });
  expect(answer).toContain("Only Sightline's own window");
});

test('a start that fails says why and exits with 1', async ({ center }) => {
  const { port } = new URL(center.address.mcpUrl);
  expect(await sightline(tempHome(), '--port', port)).toEqual({
    code: 1,
    output: expect.stringMatching(new RegExp(`${port}[^]*--port`)),
  });

  const home = tempHome();
  writeFileSync(join(home, 'config.json'), '{\n  "port": nope\n}');
  expect(await sightline(home)).toEqual({ code: 1, output: expect.stringContaining('line 2') });
});

test('from the first run, through the tray, to a restart', async ({ launch, own }) => {
  const project = tempFolder();
  const center = await launch({ flags: ['--project', project], env: { HOME: tempFolder() } });
  const { app, window, home, approvals } = center;
  const main = window.getByRole('main');
  const isVisible = () => app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].isVisible());

  await test.step('the first run shows how to connect', async () => {
    await main.getByRole('radio', { name: 'Neo.mjs' }).click();
    await main.getByRole('button', { name: "Copy the app's configuration" }).click();
    await expect
      .poll(() => app.evaluate(({ clipboard }) => clipboard.readText()))
      .toContain(center.address.bridgeUrl);

    await main.getByLabel('Client').selectOption('Cursor');
    await main.getByRole('radio', { name: 'One project' }).click();
    await expect(main).toContainText(join(project, '.cursor'));
    await main.getByRole('button', { name: 'Install', exact: true }).click();
    await expect(window.getByRole('status', { name: 'Messages' })).toContainText('Wrote');
    expect(
      JSON.parse(readFileSync(join(project, '.cursor/mcp.json'), 'utf8')).mcpServers.sightline.args,
    ).toContain('mcp');
  });

  await test.step('a bad setting is refused, and a good one saved', async () => {
    const field = (await center.show('Settings')).getByLabel('Call time-out');
    await field.fill('soon');
    await field.press('Enter');
    await expect(window.getByRole('status', { name: 'Messages' })).toContainText('not a number of seconds');
    await expect(field).toHaveValue('30');
    await field.fill('12.5');
    await field.press('Enter');
    await expect
      .poll(() => JSON.parse(readFileSync(join(home, 'config.json'), 'utf8')).callTimeoutMs)
      .toBe(12_500);
  });

  await test.step('with the window closed, the host serves, notifies and pauses from the tray', async () => {
    // A virtual display has no tray or notification area, so this notes what is handed to them.
    const desktop = await app.evaluateHandle(({ BrowserWindow, Notification, Tray }) => {
      const seen = { notifications: [], menu: undefined };
      Notification.isSupported = () => true;
      Notification.prototype.show = function () {
        seen.notifications.push(this.title);
      };
      Tray.prototype.setContextMenu = (menu) => void (seen.menu = menu);
      BrowserWindow.getAllWindows()[0].close();
      return seen;
    });
    expect(await isVisible()).toBe(false);
    log(await own(connectApp(center)), 'warn', 'Stock is low');
    const ada = await own(connectHttp(center, { name: 'ada' }));
    const call = ada.call('call_method', risky('from the tray'));
    await expect
      .poll(() => desktop.evaluate(({ notifications }) => notifications))
      .toEqual(['ada asks for approval']);

    expect(await sightline(home)).toEqual({ code: 0, output: expect.stringContaining('already open') });
    await expect.poll(isVisible).toBe(true);
    await approvals.getByRole('button', { name: 'Approve' }).click();
    await call;

    await desktop.evaluate(({ menu }) => menu.items.find(({ label }) => label === 'Pause ada').click());
    expect((await ada.fail('call_method', risky())).code).toBe('PAUSED');
  });

  await center.close();
  expect(existsSync(join(home, 'host.json'))).toBe(false);

  await test.step('the timeline is still there, and can be searched and exported', async () => {
    const restarted = await launch({ home });
    const timeline = await restarted.show('Timeline');
    const entries = timeline.getByRole('listbox').getByRole('option');
    await expect(entries).toHaveText([/call_method/, /from the tray/, /Stock is low/]);
    await timeline.getByLabel('Search the timeline').fill('FROM THE');
    await expect(entries).toHaveCount(1);
    await entries.click();
    await expect(timeline).toContainText('result: "from the tray"');

    const path = join(project, 'timeline.jsonl');
    await saveTo(restarted, path);
    await timeline.getByRole('button', { name: 'Export as JSON Lines' }).click();
    await expect(restarted.window.getByRole('status', { name: 'Messages' })).toContainText('Saved 1 entry');
    expect(JSON.parse(readFileSync(path, 'utf8'))).toMatchObject({ agent: 'ada', decision: 'approved' });
  });
});
