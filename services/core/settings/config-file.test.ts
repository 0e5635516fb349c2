import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sightline } from '../../testing/command-line.ts';
import { tempFolder } from '../../testing/host.ts';
import { Settings } from './settings.ts';

function homeWith(content) {
  const home = tempFolder();
  writeFileSync(join(home, 'config.json'), content);
  return home;
}

const handWritten = '\uFEFF{\r\n  // Mine\r\n  "port": 9000, /* really */\r\n  "allow": ["code",],\r\n}\r\n';

test('a BOM, CRLF, comments and trailing commas just work', () => {
  expect(new Settings(homeWith(handWritten), {}).current).toMatchObject({ port: 9000, allow: ['code'] });
});

test.each(['', '// Nothing yet\n'])('the empty file %j gives the defaults', (content) => {
  expect(new Settings(homeWith(content), {}).current).toMatchObject({ port: 8082, bridgePort: 8081 });
});

test.each([
  ['{\n  "port": 1\n  "deny": []\n}', 'line 3: comma expected'],
  ['{\r\n  “port”: 1\r\n}', 'line 2: invalid symbol at "“port”"'],
  ['{\n\n  "port": "80"\n}', 'line 3: "port": expected number, received string'],
  ['{\n  "port": 0,\n  "prot": 1\n}', 'line 3: "prot": there is no such setting'],
  ['{"allow": [\n"code",\n"all"]}', 'line 3: "allow[1]": expected one of'],
  ['{"allowedOrigins":\n["app.test"]}', 'line 2: "allowedOrigins[0]": expected an origin'],
  ['[]', 'line 1: expected object'],
  [Buffer.from('\uFEFF{}', 'utf16le'), 'is not UTF-8 text'],
])('the broken file %j names its fault', (content, message) => {
  expect(() => new Settings(homeWith(content), {})).toThrow(message);
});

test('a broken file stops the host, and is never overwritten', async () => {
  const home = homeWith('{}');
  const settings = new Settings(home, {});
  writeFileSync(settings.path, '{\n"port": }');
  expect(() => settings.save(['port'], 1)).toThrow('line 2');
  expect(await sightline(home, ['serve'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('config.json, line 2'),
  });
  expect(readFileSync(settings.path, 'utf8')).toBe('{\n"port": }');
});

test('saving keeps comments and line ends, and refuses a bad value', () => {
  const settings = new Settings(homeWith(handWritten), {});
  settings.save(['port'], 9001);
  expect(() => settings.save(['port'], -1)).toThrow('"port"');
  expect(readFileSync(settings.path, 'utf8')).toBe(handWritten.replace('9000', '9001'));
});

test('a flag overrides the file only for the effects that it names', () => {
  const home = homeWith('{"deny": ["code", "destroy"], "port": 1}');
  expect(new Settings(home, { allow: ['code'], deny: ['external'], port: 2 }).current).toMatchObject({
    port: 2,
    allow: ['code'],
    deny: ['destroy', 'external'],
  });
});

test('a list keeps its comments, and what was changed in it by hand', () => {
  const list = (...lines) => `{"allowedOrigins": [\n${lines.join('\n')}\n]}`;
  const settings = new Settings(
    homeWith(list('"https://a.test/", // A', '"https://b.test",', '"https://c.test"')),
    {},
  );
  writeFileSync(settings.path, list('"https://a.test/", // A', '"https://b.test",', '"https://d.test" // D'));
  settings.save(['allowedOrigins'], ['https://a.test', 'https://c.test', 'https://e.test']);
  expect(readFileSync(settings.path, 'utf8')).toBe(
    list('"https://a.test/", // A', '"https://d.test", // D', '"https://e.test"'),
  );
});

test.each([
  ['project', '/no/such/folder', 'is not a folder'],
  ['project', 'shop', 'relative path'],
  ['port', 8081, 'cannot share port 8081'],
  ['maxTokens', 4, /^That value was not saved. "maxTokens"/],
])('%s cannot be saved as %j', (key, value, message) => {
  const settings = new Settings(homeWith('{}'), {});
  expect(() => settings.save([key], value)).toThrow(message);
  expect(readFileSync(settings.path, 'utf8')).toBe('{}');
});

test('a folder in the place of the file is named', () => {
  const home = tempFolder();
  mkdirSync(join(home, 'config.json'));
  expect(() => new Settings(home, {})).toThrow('config.json is a folder');
});
