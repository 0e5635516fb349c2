const SOURCE_FILE = /\.(?:[cm]?[jt]sx?|vue|svelte|astro|s?css|sass|less|styl|html|mdx?|json)$/;
const SEPARATORS = /([\s()"'`,;]+)/;
const POSITION = /^\d+\.?$/;

export interface Place {
  file: string;
  line: number;
}

export interface Piece {
  text: string;
  place?: Place;
}

function placeIn(word: string): Place | undefined {
  const [file = '', ...position] = word.replace(/:$/, '').split(':');
  const isPlace =
    SOURCE_FILE.test(file) && position.length > 0 && position.every((part) => POSITION.test(part));
  return isPlace ? { file, line: parseInt(position[0] ?? '') } : undefined;
}

/** Cuts a text at each `path:line` in it. A place in a URL is one that could not be mapped, and stays text. */
export function piecesOf(text: string): Piece[] {
  const pieces: Piece[] = [];
  for (const word of text.split(SEPARATORS)) {
    const [place, last] = [placeIn(word), pieces.at(-1)];
    if (last && !last.place && !place) last.text += word;
    else pieces.push({ text: word, place });
  }
  return pieces;
}
