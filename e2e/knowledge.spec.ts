import { connectHttp } from '../services/testing/mcp-client.ts';
import { tempProject, writeFiles } from '../services/testing/project.ts';
import { expect, test } from './support/control-center.ts';

test("the person searches an agent's project, sees it keep up, and deletes its index", async ({ center }) => {
  const project = tempProject({
    'src/cart.ts':
      '// Adds up the <b>cart</b>.\nexport function cartTotal(items: Item[]) {\n  return sum(items);\n}\n',
    'docs/cart.md': '# The cart\n\nIt shows a total.\n',
    '.env': 'KEY=1',
  });
  const agent = await connectHttp(center, { project });
  await agent.call('manage_knowledge_base', { action: 'sync' });
  await agent.close();

  const panel = await center.show('Knowledge');
  await panel.getByRole('combobox', { name: 'Project' }).selectOption(project);
  const state = panel.getByRole('region', { name: 'Index' });
  await expect(state).toContainText(/Up to date.*2 files, 2 passages/);

  await state.getByRole('button', { name: '1 skipped' }).click();
  await expect(center.window.getByRole('dialog')).toContainText('May hold secrets (1).env');
  await center.window.keyboard.press('Escape');

  await panel.getByRole('searchbox').fill('cartTotal');
  await panel.getByRole('searchbox').press('Enter');
  const results = panel.getByRole('listbox', { name: 'Results' }).getByRole('option');
  await expect(results).toContainText(['src/cart.ts:1-4', 'docs/cart.md:1-3']);
  const passage = panel.getByRole('group', { name: 'Passage' });
  await expect(passage).toContainText('// Adds up the <b>cart</b>.');
  await expect(passage.locator('.token.keyword').first()).toHaveText('export');

  await panel.getByRole('combobox', { name: 'Type' }).selectOption('guide');
  await expect(results).toHaveCount(1);
  writeFiles(project, { 'docs/totals.md': '# Cart totals\n' });
  await expect(results).toHaveCount(2);

  await panel.getByRole('button', { name: 'Delete the index' }).click();
  await center.window.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(state).toContainText('Deleted');
  await expect(results).toHaveCount(0);
  await panel.getByRole('button', { name: 'Sync' }).click();
  await expect(state).toContainText('3 files');
});
