import { createHash } from 'node:crypto';
import { maskText } from '../../../core/secrets/mask-text.ts';

const CONFIG_NAME = /\.(ya?ml|toml|ini|cfg|cnf|conf|properties)$|(^|\/)(\.env[^/]*|Dockerfile|Makefile)$/i;

/**
 * Masks the secrets in a file before it is cut into passages, because half a secret would not be
 * recognised. Each mask is derived from the secret's position, so it reveals nothing about the
 * secret.
 */
export function maskSource(source: string, text: string, isCode: boolean): string {
  let count = 0;
  return maskText(text, {
    syntax: CONFIG_NAME.test(source) ? 'config' : isCode && !/\.(ba|z)?sh$/.test(source) ? 'code' : 'unknown',
    hide(secret) {
      const mark = createHash('sha256').update(`${source} ${++count}`).digest('hex').slice(0, 8);
      // The secret's line breaks are kept, so that later lines keep their numbers.
      return `[masked:${mark}]${secret.replace(/[^\r\n]/g, '')}`;
    },
  });
}
