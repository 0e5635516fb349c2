import { extname } from 'node:path/posix';

/** Whether `name` is any end of the file's path, with or without the extension, or its full path or URL. */
export function isFileNamed(file: string, name: string): boolean {
  const path = `/${name.replace(/^(\.{0,2}\/|@\/)+/, '').replace(/\?.*/, '')}`;
  const bare = file.slice(0, file.length - extname(file).length);
  const spellings = [file, bare, bare.replace(/\/index$/, '')];
  return spellings.some((spelling) => `/${spelling}`.endsWith(path)) || path.endsWith(`/${file}`);
}
