// An exported test carries these sources, and Verify runs the same, so the two agree on what a page shows.
import type { Screen } from './replay-browser.ts';

export const PHRASES_IN = String.raw`function phrasesIn(body) {
  const inline = /^(a|abbr|b|bdi|cite|code|del|em|font|i|ins|kbd|mark|output|q|s|slot|small|span|strong|sub|sup|time|u|var)$/;
  const read = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return node.data.replace(/\s+/g, ' ');
    if (node.nodeType !== Node.ELEMENT_NODE || node.matches('script, style, textarea, select')) return '';
    const { display } = getComputedStyle(node);
    if (display !== 'contents' && !node.checkVisibility({ visibilityProperty: true })) return '';
    const slotted = node.assignedNodes?.() ?? [];
    const text = [...(slotted.length > 0 ? slotted : (node.shadowRoot ?? node).childNodes)].map(read).join('');
    return inline.test(node.localName) && /^(inline|contents)$/.test(display) ? text : '\n' + text + '\n';
  };
  return read(body).split('\n').map((phrase) => phrase.trim()).filter(Boolean);
}`;

export const INCLUDES = String.raw`function includes(phrases, words) {
  const letters = [...words.replace(/^…|…$|\s/g, '')].map((letter) => letter.replace(/[\\^$.*+?()[\]{}|]/, '\\$&'));
  const pattern = (words.startsWith('…') ? '' : ' ') + letters.join(' ?') + (words.endsWith('…') ? '' : ' ');
  return new RegExp(pattern).test(' ' + phrases.map((phrase) => phrase.replace(/\s/g, '')).join(' ') + ' ');
}`;

export async function shows(screen: Screen, text: string): Promise<boolean> {
  const source = `(body) => (${INCLUDES})((${PHRASES_IN})(body), ${JSON.stringify(text)})`;
  return (await screen.inFrames(source)).includes(true);
}

export async function linesOn(screen: Screen): Promise<string[]> {
  return (await screen.inFrames(PHRASES_IN)).flat().filter((phrase) => typeof phrase === 'string');
}
