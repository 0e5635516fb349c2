import { once } from 'node:events';
import { request } from 'node:http';
import { connect } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { sightline } from '../../testing/command-line.ts';
import { serve, tempHome } from '../../testing/host.ts';

const SECOND_LOOPBACK = '127.0.0.2';

test('--host is refused without a token', async () => {
  expect(await sightline(tempHome(), ['serve', '--host', SECOND_LOOPBACK])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('SIGHTLINE_TOKEN'),
  });
});

test('--token is refused without --host, where it would do nothing', async () => {
  expect(await sightline(tempHome(), ['serve', '--token', 'mine'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('need --host'),
  });
});

test('--host serves agents there, by the allowed names and the given token, and never the bridge', async () => {
  const token = 'a-token-of-my-own';
  const flags = ['--host', SECOND_LOOPBACK, '--allowed-hosts', 'Sightline.test'];
  const host = await serve({ flags, env: { SIGHTLINE_TOKEN: token } });
  onTestFinished(() => host.close());
  const statusOf = async (headers) => {
    const sent = request(new URL('/status', host.address.mcpUrl), {
      headers: { authorization: `Bearer ${token}`, ...headers },
    });
    const [response] = await once(sent.end(), 'response');
    return response.resume().statusCode;
  };

  expect(new URL(host.address.mcpUrl).hostname).toBe(SECOND_LOOPBACK);
  expect(await statusOf({})).toBe(200);
  expect(await statusOf({ host: 'sightline.test:8082' })).toBe(200);
  expect(await statusOf({ host: 'other.test' })).toBe(403);
  expect(await statusOf({ authorization: 'Bearer other' })).toBe(401);
  const bridge = connect(Number(new URL(host.address.bridgeUrl).port), SECOND_LOOPBACK);
  await expect(once(bridge, 'connect')).rejects.toThrow('ECONNREFUSED');
});
