import type { Screen } from './replay-browser.ts';

/** An exported test carries this source, and Verify runs the same, so the two agree on what a page shows. */
export const IS_SHOWN = String.raw`function isShown(body, words) {
  const inline = /^(a|abbr|b|bdi|cite|code|del|em|font|i|ins|kbd|mark|output|q|s|slot|small|span|strong|sub|sup|time|u|var)$/;
  const read = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return node.data.replace(/\s+/g, '');
    if (node.nodeType !== Node.ELEMENT_NODE || node.matches('script, style, textarea, select')) return '';
    const { display } = getComputedStyle(node);
    if (display !== 'contents' && !node.checkVisibility({ visibilityProperty: true })) return '';
    const slotted = node.assignedNodes?.() ?? [];
    const text = [...(slotted.length > 0 ? slotted : (node.shadowRoot ?? node).childNodes)].map(read).join('');
    return inline.test(node.localName) && /^(inline|contents)$/.test(display) ? text : ' ' + text + ' ';
  };
  const letters = [...words.replace(/^…|…$|\s/g, '')].map((letter) => letter.replace(/[\\^$.*+?()[\]{}|]/, '\\$&'));
  const pattern = (words.startsWith('…') ? '' : ' ') + letters.join(' *') + (words.endsWith('…') ? '' : ' ');
  return new RegExp(pattern).test(read(body));
}`;

export async function shows(screen: Screen, text: string): Promise<boolean> {
  return (await screen.inFrames(`(body) => (${IS_SHOWN})(body, ${JSON.stringify(text)})`)).includes(true);
}

export async function linesOn(screen: Screen): Promise<string[]> {
  const texts = await screen.inFrames('(body) => body.innerText');
  return texts.flatMap((text) => String(text).split(/[\n\t]/)).flatMap((line) => line.trim() || []);
}
