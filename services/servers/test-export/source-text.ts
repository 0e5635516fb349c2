import { MASK } from '../../core/secrets/secrets.ts';

/**
 * Writes values as source code. All text from a page or an agent must be escaped through this
 * class.
 */
export class SourceText {
  readonly #variables = new Map<string, string>();

  /** The environment variables that stand for secrets. */
  get environment(): string[] {
    return [...this.#variables.values()];
  }

  /**
   * Writes a string expression in which each mask becomes an environment variable named after
   * `purpose`.
   */
  string(text: string, purpose = 'secret'): string {
    const parts = text.split(new RegExp(`(${MASK.source})`));
    const pieces = parts.flatMap((part, index) =>
      index % 2 ? this.secret(part, purpose) : part ? quote(part) : [],
    );
    return pieces.join(' + ') || "''";
  }

  secret(mask: string, purpose: string): string {
    const stem =
      purpose
        .toUpperCase()
        .replace(/[^A-Z]+/g, ' ')
        .trim()
        .replaceAll(' ', '_') || 'SECRET';
    const unused = this.environment.includes(`TEST_${stem}`)
      ? `TEST_${stem}_${this.#variables.size + 1}`
      : `TEST_${stem}`;
    const name = this.#variables.get(mask) ?? unused;
    this.#variables.set(mask, name);
    return `secret('${name}')`;
  }

  value(value: unknown): string {
    if (typeof value === 'string') return this.string(value);
    if (Array.isArray(value)) return `[${value.map((item) => this.value(item)).join(', ')}]`;
    if (typeof value !== 'object' || value === null) return String(value);
    const members = Object.entries(value).flatMap(([key, member]) =>
      member === undefined ? [] : `${/^[a-z]\w*$/i.test(key) ? key : quote(key)}: ${this.value(member)}`,
    );
    return members.length > 0 ? `{ ${members.join(', ')} }` : '{}';
  }

  comment(text: string): string {
    return `// ${text.replace(/\s+/g, ' ')}`;
  }
}

function quote(text: string): string {
  return `'${JSON.stringify(text)
    .slice(1, -1)
    .replace(/\\.|'/g, (found) => ({ '\\"': '"', "'": "\\'" })[found] ?? found)}'`;
}
