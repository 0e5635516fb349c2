import { join } from 'node:path';
import { type Logger, pino } from 'pino';
import { messageOf } from '../base/errors.ts';
import { RotatingFile } from '../base/files/rotating-file.ts';
import type { Secrets } from '../core/secrets/secrets.ts';

export function openLog(home: string, secrets: Secrets): { log: Logger; close(): void } {
  const file = new RotatingFile(join(home, 'logs', 'sightline.log'), { maxBytes: 2 ** 21, maxFiles: 3 });
  const write = (line: string): void => {
    try {
      file.append(`${JSON.stringify(secrets.mask(JSON.parse(line)))}\n`);
    } catch (error) {
      process.stderr.write(`The log cannot be written (${messageOf(error)}).\n`);
    }
  };
  const log = pino({ base: null, timestamp: pino.stdTimeFunctions.isoTime }, { write });
  return {
    log,
    close() {
      log.level = 'silent';
      file.close();
    },
  };
}
