const IS_MAC = navigator.userAgent.includes('Macintosh');

/**
 * Tests for Command on a Mac and Control elsewhere. Shift is allowed, because some layouts need it
 * for digits.
 */
export function hasModifier(event: Pick<KeyboardEvent, 'metaKey' | 'ctrlKey' | 'altKey'>): boolean {
  return (IS_MAC ? event.metaKey : event.ctrlKey) && !event.altKey;
}

export function keyLabel(key: string): string {
  return `${IS_MAC ? '⌘' : 'Ctrl+'}${key.length === 1 ? key.toUpperCase() : key}`;
}
