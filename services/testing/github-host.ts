import { afterAll, beforeAll, beforeEach, vi } from 'vitest';
import { startAttendedHost } from './attended-host.ts';
import { type FakeGitHub, startGitHub } from './github.ts';
import { tempFolder } from './host.ts';
import { connectHttp, type TestAgent } from './mcp-client.ts';

interface Stage {
  github: FakeGitHub;
  host: Awaited<ReturnType<typeof startAttendedHost>>;
  agent: TestAgent;
  project: string;
  repository: string;
}

/** Gives each test of a file a host, a project and a repository of its own. */
export function stageGitHub(config: object = { allow: ['external'] }): Stage {
  const stage = {} as Stage;
  beforeAll(async () => void (stage.github = await startGitHub()));
  afterAll(() => stage.github.close());
  beforeEach(async () => {
    const environment = await stage.github.newRepository();
    for (const [name, value] of Object.entries(environment)) vi.stubEnv(name, value);
    stage.repository = environment.GITHUB_REPOSITORY;
    stage.project = tempFolder();
    stage.host = await startAttendedHost(config);
    stage.agent = await connectHttp(stage.host, {
      name: 'agent',
      set: 'github-workflow',
      project: stage.project,
    });
    return async () => {
      await stage.agent.close();
      await stage.host.close();
      vi.unstubAllEnvs();
    };
  });
  return stage;
}
