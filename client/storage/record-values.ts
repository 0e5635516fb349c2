// IndexedDB holds more than JSON can: dates, maps, binary data and files.
import { parse, stringify } from 'devalue';
import { PageError } from '../core/errors.ts';

interface SavedBlob {
  bytes: ArrayBuffer;
  type: string;
  file?: { name: string; lastModified: number };
}

/** A text from which `restore` makes an equal value. */
export async function save(value: unknown): Promise<string> {
  const blobs = new Map<Blob, SavedBlob | undefined>();
  const write = (): string =>
    stringify(value, {
      Blob(part: unknown) {
        if (!(part instanceof Blob)) return undefined;
        if (!blobs.has(part)) blobs.set(part, undefined);
        return blobs.get(part) ?? {};
      },
    });
  try {
    const text = write();
    if (blobs.size === 0) return text;
  } catch {
    throw new PageError(
      'UNSUPPORTED',
      'A record holds a value that cannot be copied for undo, such as a CryptoKey. Nothing was changed.',
      'Name another store or key, or change it with evaluate, which cannot be undone.',
    );
  }
  // The first pass has only found the blobs, since reading one takes time.
  for (const blob of blobs.keys()) {
    const file = blob instanceof File ? { name: blob.name, lastModified: blob.lastModified } : undefined;
    blobs.set(blob, { bytes: await blob.arrayBuffer(), type: blob.type, file });
  }
  return write();
}

export function restore(saved: string): unknown {
  return parse(saved, {
    Blob: ({ bytes, type, file }: SavedBlob) =>
      file
        ? new File([bytes], file.name, { type, lastModified: file.lastModified })
        : new Blob([bytes], { type }),
  });
}

/** The value as JSON. What JSON lacks is named in brackets, such as `[Blob, 12 bytes]`. */
export function show(value: unknown, ancestors: unknown[] = []): unknown {
  if (typeof value === 'bigint') return `[BigInt ${value}]`;
  if (typeof value === 'number' && !Number.isFinite(value)) return `[${value}]`;
  if (typeof value !== 'object' || value === null) return value;
  if (ancestors.includes(value)) return '[Circular]';
  const inner = (part: unknown): unknown => show(part, [...ancestors, value]);
  const kind = Object.prototype.toString.call(value).slice('[object '.length, -1);
  if (value instanceof Date)
    return `[Date ${Number.isNaN(value.getTime()) ? 'invalid' : value.toISOString()}]`;
  if (value instanceof Blob) return `[${kind}, ${value.size} bytes]`;
  if (value instanceof ArrayBuffer || ArrayBuffer.isView(value))
    return `[${kind}, ${value.byteLength} bytes]`;
  if (value instanceof Map || value instanceof Set) return { [`[${kind}]`]: [...value].map(inner) };
  if (Array.isArray(value)) return value.map(inner);
  if (kind !== 'Object') return `[${kind}]`;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, inner(part)]));
}
