import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, onBothBackends, test } from './fixtures.ts';

const FILE = 'a'.repeat(2000) + 'b'.repeat(2000);
const click = (agent, text) => agent.call('click', { target: { text } });

onBothBackends(() => {
  test('keeps a download, however it was started', async ({ agent, open, host }) => {
    await open('/downloads');
    const paths = new Set();
    for (const [control, name, content] of [
      ['Blob', 'rows.csv', '1,2'],
      ['Blob', 'rows.csv', '1,2'],
      ['Data', 'note.txt', 'hello'],
      ['Slow link', 'linked.txt', FILE],
      ['Attachment', 'report.txt', FILE],
      ['Post', 'posted.txt', FILE],
      ['Frame', 'framed.txt', FILE],
      ['Popup', 'popup.txt', FILE],
      ['Window', 'opened.txt', FILE],
    ]) {
      const { settled, downloads, popups } = await click(agent, control);
      expect({ control, settled, downloads, popups }).toEqual({
        control,
        settled: true,
        downloads: [{ name, path: expect.any(String), bytes: content.length }],
      });
      expect(readFileSync(downloads[0].path, 'utf8')).toBe(content);
      paths.add(downloads[0].path);
    }
    expect(paths.size).toBe(9);
    await expect.poll(async () => (await agent.call('list_pages')).pages).toHaveLength(1);

    const withAlt = await agent.call('click', { target: { text: 'Attachment' }, modifiers: 'Alt' });
    expect(withAlt.downloads).toMatchObject([{ name: 'report.txt', bytes: 4000 }]);

    const [{ name, path }] = (await click(agent, 'Bad name')).downloads;
    expect(name).toMatch(/^[^./][^/\u202e]*\.txt$/);
    expect([dirname(dirname(path)), basename(path)]).toEqual([join(host.home, 'downloads'), name]);
  });

  test('downloads an address that is a file, and clears the oldest away', async ({
    agent,
    open,
    site,
    host,
  }) => {
    const folder = join(host.home, 'downloads');
    for (let count = 0; count < 210; count++) mkdirSync(join(folder, `0-old-${count}`), { recursive: true });
    await open('/downloads');
    const downloads = [{ name: 'report.txt', bytes: 4000 }];
    expect(await open('/file')).toMatchObject({ url: site.url('/downloads'), downloads });
    expect(await agent.call('open_page', { url: site.url('/file') })).toMatchObject({ downloads });
    expect(readdirSync(folder)).toHaveLength(200);
  });

  test('says that a download failed, is too large or is still running', async ({ agent, open }) => {
    await open('/downloads');
    for (const [control, failure] of [
      ['Broken', 'connection broke'],
      ['Missing', 'server refused'],
      ['Huge', 'limit of 200 MB'],
    ]) {
      expect
        .soft((await click(agent, control)).downloads, control)
        .toEqual([{ name: expect.any(String), failure: expect.stringContaining(failure) }]);
    }
    expect(await click(agent, 'Stalled')).toMatchObject({
      settled: false,
      pending: ['download of report.txt'],
      downloads: [{ running: true }],
    });
    await expect
      .poll(async () => (await click(agent, 'Idle')).downloads)
      .toEqual([{ name: 'report.txt', path: expect.any(String), bytes: 4000, earlier: true }]);
  });
});
