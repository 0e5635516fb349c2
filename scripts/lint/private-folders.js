import { dirname, relative, resolve, sep } from 'node:path';

/**
 * An ESLint rule for folders that hold one subfolder for each framework, dev server or source format.
 * Its option maps each such folder to its registries: `{ importer: entry }`. A registry may import that entry
 * file of each subfolder, and nothing else outside a subfolder may import from it.
 *
 * @type {import('eslint').Rule.RuleModule}
 */
export const privateFolders = {
  meta: { type: 'problem', schema: [{ type: 'object' }] },
  create(context) {
    /** @param {string} path */
    const fromRoot = (path) => relative(resolve(import.meta.dirname, '../..'), path).replaceAll(sep, '/');
    const importer = fromRoot(context.filename);

    /** @param {{ source?: import('estree').Expression | null }} node */
    function check({ source }) {
      if (source?.type !== 'Literal' || typeof source.value !== 'string' || !source.value.startsWith('.'))
        return;
      const imported = fromRoot(resolve(dirname(context.filename), source.value));
      for (const [parent, registries] of Object.entries(context.options[0])) {
        if (!imported.startsWith(`${parent}/`)) continue;
        const [name, ...inside] = imported.slice(parent.length + 1).split('/');
        const folder = `${parent}/${name}/`;
        if (inside.length === 0 || importer.startsWith(folder) || registries[importer] === inside.join('/'))
          continue;
        const message = `${folder} is private. Reach it through the interface that it implements.`;
        context.report({ node: source, message });
      }
    }
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
    };
  },
};
