import { EventEmitter } from 'node:events';
import { isAbsolute, join, resolve } from 'node:path';
import type { JSONPath } from 'jsonc-parser';
import { expandHome, requireProject } from '../../base/files/folders.ts';
import { ToolError } from '../../base/tool-error.ts';
import { readConfig, writeConfigValue } from './config-file.ts';
import type { Config } from './config-schema.ts';

export type Flags = Partial<Config>;

export type CurrentSettings = Config & { project: string };

/** `config.json` with the command line's flags over it. Read `current` at each use, since it can change. */
export class Settings extends EventEmitter<{ changed: [] }> {
  readonly path: string;
  readonly flags: Flags;
  current: CurrentSettings;
  #file: Config;

  constructor(home: string, flags: Flags) {
    super();
    this.path = join(home, 'config.json');
    this.flags = flags;
    this.#file = readConfig(this.path);
    this.current = this.#withFlags(this.#file);
  }

  /** Whether the person has named the project, which is otherwise the folder that the host was started in. */
  get namesProject(): boolean {
    return (this.flags.project ?? this.#file.project) !== undefined;
  }

  save(key: JSONPath, value: unknown): void {
    const check = (config: Config): void => checkSaved(key, config);
    this.#file = writeConfigValue(this.path, { key, value, base: this.#file, check });
    this.current = this.#withFlags(this.#file);
    this.emit('changed');
  }

  #withFlags(file: Config): CurrentSettings {
    const { allow = [], deny = [], project = file.project ?? '.' } = this.flags;
    return {
      ...file,
      ...this.flags,
      project: resolve(expandHome(project)),
      // `--allow` and `--deny` change only the effects that they name. The file's other entries stay.
      allow: [...file.allow, ...allow],
      deny: [...file.deny.filter((effect) => !allow.includes(effect)), ...deny],
    };
  }
}

/** Refuses values that have the right type, and would still not work. */
function checkSaved([name]: JSONPath, { project, port, bridgePort }: Config): void {
  if (name === 'project' && project !== undefined) {
    if (!isAbsolute(expandHome(project)))
      throw new ToolError(
        'INVALID_ARGUMENT',
        `The project "${project}" is a relative path.`,
        'Give all of it.',
      );
    requireProject(project, 'Enter a folder that exists.');
  }
  if ((name === 'port' || name === 'bridgePort') && port !== 0 && port === bridgePort)
    throw new ToolError(
      'INVALID_ARGUMENT',
      `MCP and the bridge cannot share port ${port}.`,
      'Enter another.',
    );
}
