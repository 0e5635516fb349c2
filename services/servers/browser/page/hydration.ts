// React and Vue both report a hydration mismatch at length, with the facts near the end.
import { clip } from '../../../base/text/text.ts';

const MAX_VALUE_LENGTH = 160;
const REACT_REPORT = 'react.dev/link/hydration-mismatch';
/** Vue logs this once, after a warning for each mismatch. */
export const VUE_SUMMARY = 'Hydration completed but contains mismatches.';

interface Mismatch {
  component?: string;
  server: string;
  client: string;
}

/** One sentence with the component and both values, if the logged text reports a mismatch. */
export function describeMismatch(text: string): { message: string; component?: string } | undefined {
  const found = text.includes(REACT_REPORT)
    ? inReact(text)
    : text.startsWith('[Vue warn]: Hydration')
      ? inVue(text)
      : undefined;
  if (!found) return undefined;
  const { component, server, client } = found;
  const [before, after] = [server, client].map((value) =>
    value ? JSON.stringify(clip(value, MAX_VALUE_LENGTH)) : 'nothing',
  );
  const where = component ? ` in ${component}` : '';
  return {
    message: `Hydration mismatch${where}: the server rendered ${before}, and the client ${after}.`,
    component,
  };
}

/** The report ends with a diff of the tree, in which `+` marks the client's lines and `-` the server's. */
function inReact(text: string): Mismatch | undefined {
  const lines = text.slice(text.indexOf(REACT_REPORT)).split('\n');
  const first = lines.findIndex((line) => /^[+-] /.test(line));
  if (first === -1) return undefined;
  const end = lines.findIndex((line, index) => index > first && !/^[+-] /.test(line));
  const side = (sign: string): string =>
    lines
      .slice(first, end === -1 ? undefined : end)
      .flatMap((line) => (line.startsWith(sign) ? line.slice(1).trim() : []))
      .join(' ');
  // The component is the nearest one above that is indented less than all the lines in between.
  const indentOf = (line: string): number => line.slice(1).search(/\S/);
  let indent = indentOf(lines[first] ?? '');
  const owner = lines.slice(0, first).findLast((line) => {
    const isAbove = indentOf(line) < indent;
    indent = Math.min(indent, indentOf(line));
    return isAbove && /^\s*<[A-Z]/.test(line);
  });
  return { component: owner && /<([\w$.]+)/.exec(owner)?.[1], server: side('-'), client: side('+') };
}

function inVue(text: string): Mismatch | undefined {
  const [, server, rest] = text.split(/\n {0,4}- (?:rendered on server|expected on client):/);
  const component = /\n {2}at <([^\s>]+)/.exec(text)?.[1];
  const [client] = rest?.split(/\n {2}(?:at <|Note:)/) ?? [];
  if (server !== undefined && client !== undefined)
    return { component, server: server.trim(), client: client.trim() };
  const count = /contains (more|fewer) child nodes/.exec(text)?.[1];
  return count
    ? { component, server: `${count} children`, client: `${count === 'more' ? 'fewer' : 'more'} children` }
    : undefined;
}
