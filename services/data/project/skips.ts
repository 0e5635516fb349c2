import { posix } from 'node:path';

export type SkipCause =
  'binary' | 'minified' | 'huge' | 'secret' | 'symlink' | 'generated' | 'notUtf8' | 'unreadable';

export const MAX_FILE_BYTES = 1024 * 1024;

const SECRET_NAME = new RegExp(
  [
    String.raw`^\.env(rc)?($|[._-](?!.*(example|sample|template)$))`,
    String.raw`\.(env|pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|gpg|tfvars|tfstate(\.backup)?)$`,
    String.raw`^id_(rsa|dsa|ecdsa|ed25519)`,
    String.raw`^\.(npmrc|netrc|pypirc|pgpass|htpasswd|git-credentials|dockercfg|dev\.vars)$`,
    String.raw`^\.?(credentials|secrets?|kubeconfig)(([._-][\w.-]+)?\.(json|ya?ml|toml|ini|txt|properties|xml))?$`,
    String.raw`^(service[-_]?account|client[-_]secret).*\.json$`,
  ].join('|'),
  'i',
);
const SECRET_FOLDER = /(^|\/)\.(ssh|aws|gnupg|kube|secrets)\//;
/**
 * The pattern requires key data after the header, because code that handles keys also contains the
 * header.
 */
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY( BLOCK)?-----(\s|\\[nr]){1,40}[\w+/]{20}/;
const BINARY_NAME =
  /\.(png|jpe?g|gif|webp|avif|ico|icns|bmp|pdf|woff2?|[ot]tf|eot|mp[34]|mov|webm|wav|ogg|zip|t?gz|bz2|xz|7z|tar|jar|wasm|node|exe|dll|so|dylib|class|pyc|onnx|sqlite3?)$/i;
const MINIFIED_NAME = /[.-]min\.([cm]?js|css)$/i;
const GENERATED_NAME =
  /^(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go\.sum)$|\.(lock|map|snap|svg|tsbuildinfo|log)$/i;
const MINIFIED_LINE_LENGTH = 400;

/** Returns the reason to skip a file, if its name or size alone gives one. */
export function skipByName(source: string, bytes: number): SkipCause | undefined {
  const name = posix.basename(source);
  if (SECRET_NAME.test(name) || SECRET_FOLDER.test(source)) return 'secret';
  if (BINARY_NAME.test(name)) return 'binary';
  if (MINIFIED_NAME.test(name)) return 'minified';
  if (GENERATED_NAME.test(name)) return 'generated';
  return bytes > MAX_FILE_BYTES ? 'huge' : undefined;
}

export function holdsPrivateKey(text: string): boolean {
  return PRIVATE_KEY.test(text);
}

/**
 * Uses the mean line length, so that one long line, such as a data URL, does not exclude a file.
 */
export function looksMinified(lines: string[]): boolean {
  const length = lines.reduce((sum, line) => sum + line.length, 0);
  return length > 2 * MINIFIED_LINE_LENGTH && length / lines.length > MINIFIED_LINE_LENGTH;
}
