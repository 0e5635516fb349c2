import { createHash } from 'node:crypto';
import { maskText } from '../../../core/secrets/mask-text.ts';

const CONFIG_NAME = /\.(ya?ml|toml|ini|cfg|cnf|conf|properties)$|(^|\/)(\.env[^/]*|Dockerfile|Makefile)$/i;

/**
 * A file's text as the index stores it. The whole file is masked before it is cut into passages, since half a
 * secret is not recognised. A stored mask says nothing of its secret: it is made from the secret's place.
 */
export function maskSource(source: string, text: string, isCode: boolean): string {
  let count = 0;
  return maskText(text, {
    syntax: CONFIG_NAME.test(source) ? 'config' : isCode && !/\.(ba|z)?sh$/.test(source) ? 'code' : 'unknown',
    hide(secret) {
      const mark = createHash('sha256').update(`${source} ${++count}`).digest('hex').slice(0, 8);
      // The lines after it keep their numbers.
      return `[masked:${mark}]${secret.replace(/[^\r\n]/g, '')}`;
    },
  });
}
