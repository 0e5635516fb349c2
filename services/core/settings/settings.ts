import { EventEmitter } from 'node:events';
import { join, resolve } from 'node:path';
import type { JSONPath } from 'jsonc-parser';
import { readConfig, writeConfigValue } from './config-file.ts';
import type { Config } from './config-schema.ts';

export type Flags = Partial<Config>;

export type CurrentSettings = Config & { project: string };

/** `config.json` with the command line's flags over it. Read `current` at each use, since it can change. */
export class Settings extends EventEmitter<{ changed: [] }> {
  readonly path: string;
  readonly flags: Flags;
  current: CurrentSettings;

  constructor(home: string, flags: Flags) {
    super();
    this.path = join(home, 'config.json');
    this.flags = flags;
    this.current = this.#withFlags(readConfig(this.path));
  }

  save(key: JSONPath, value: unknown): void {
    this.current = this.#withFlags(writeConfigValue(this.path, key, value));
    this.emit('changed');
  }

  #withFlags(file: Config): CurrentSettings {
    const { allow = [], deny = [], project = file.project ?? '.' } = this.flags;
    return {
      ...file,
      ...this.flags,
      project: resolve(project),
      // `--allow` and `--deny` change only the effects that they name. The file's other entries stay.
      allow: [...file.allow, ...allow],
      deny: [...file.deny.filter((effect) => !allow.includes(effect)), ...deny],
    };
  }
}
