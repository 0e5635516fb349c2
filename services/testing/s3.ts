import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ensureSeaweed } from '../../scripts/test-services.ts';
import { tempFolder } from './host.ts';

const PORT_FLAGS = ['master', 'volume', 'filer', 's3'].flatMap((part) => [
  `${part}.port`,
  `${part}.port.grpc`,
]);
const CREDENTIALS = { accessKey: 'test-key', secretKey: 'test-secret' };

/** A real S3 server on loopback, with one bucket. Give a host its `storage` settings and its `env`. */
export async function startS3() {
  const folder = tempFolder();
  const ports = await freePorts(PORT_FLAGS);
  const identities = [
    { name: 'team', credentials: [CREDENTIALS], actions: ['Admin', 'Read', 'Write', 'List'] },
  ];
  writeFileSync(join(folder, 's3.json'), JSON.stringify({ identities }));
  const flags = {
    ...ports,
    dir: folder,
    ip: '127.0.0.1',
    'ip.bind': '127.0.0.1',
    s3: true,
    's3.config': join(folder, 's3.json'),
    's3.port.iceberg': 0,
    'master.telemetry': false,
    'master.volumeSizeLimitMB': 64,
    'volume.max': 32,
  };
  const args = ['server', ...Object.entries(flags).map(([flag, value]) => `-${flag}=${value}`)];
  const child = spawn(ensureSeaweed(), args, { cwd: folder, env: { HOME: folder }, stdio: 'ignore' });
  const exited = once(child, 'exit');
  const close = async (): Promise<void> => {
    child.kill('SIGKILL');
    await exited;
  };

  const endpoint = `http://127.0.0.1:${ports['s3.port']}`;
  // Storing a file makes the bucket, and shows that the volumes are up.
  const bucket = `http://127.0.0.1:${ports['filer.port']}/buckets/team`;
  const isReady = async (): Promise<boolean> =>
    (await fetch(`${endpoint}/status`)).ok &&
    (await fetch(`${bucket}/ready`, { method: 'PUT', body: 'yes' })).ok;
  process.once('exit', () => child.kill('SIGKILL'));
  while (!(await isReady().catch(() => false))) {
    if (child.exitCode !== null) throw new Error(`SeaweedFS exited with ${child.exitCode}`);
    await sleep(100);
  }
  return {
    storage: { url: 's3://team/sightline', endpoint },
    /** The store's folder, whose files plain HTTP can list, write and delete. */
    filesUrl: `${bucket}/sightline`,
    env: { AWS_ACCESS_KEY_ID: CREDENTIALS.accessKey, AWS_SECRET_ACCESS_KEY: CREDENTIALS.secretKey },
    close,
  };
}

async function freePorts(names: string[]): Promise<Record<string, number>> {
  const ports: Record<string, number> = {};
  const servers = [];
  for (const name of names) {
    const server = createServer().listen(0, '127.0.0.1');
    await once(server, 'listening');
    servers.push(server);
    ports[name] = (server.address() as AddressInfo).port;
  }
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}
