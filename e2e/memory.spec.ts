import { appendFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from '../services/testing/host.ts';
import { connectMemory } from '../services/testing/memory.ts';
import { WITH_MODEL } from '../services/testing/models.ts';
import { expect, launchControlCenter, test } from './support/control-center.ts';

test('the person browses, searches by meaning, summarizes, exports, erases and imports', async () => {
  const center = await launchControlCenter({ config: WITH_MODEL });
  const pickInDialog = (path) =>
    center.app.evaluate(({ dialog }, chosen) => {
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [chosen] });
    }, path);
  try {
    const agent = await connectMemory(center);
    const panel = await center.show('Memory');
    await expect(panel).toContainText('No conversations yet');
    await agent.remember('Prices were floats; they are <b>cents</b> now.', 'monday', {
      prompt: 'Why is the total off?',
    });
    await agent.remember('Added a test for rounding in src/cart.test.ts.', 'monday');
    await agent.remember('The puppy photo on the landing page was too large.', 'tuesday');

    const rows = panel.getByRole('listbox').getByRole('option');
    const memories = panel.getByRole('article', { name: 'Memory' });
    const dialog = center.window.getByRole('dialog');
    await expect(rows).toContainText(['The puppy photo', 'Why is the total off?']);
    await rows.nth(1).click();
    await expect(memories).toContainText(['they are <b>cents</b> now', 'Added a test']);
    await panel.getByRole('button', { name: 'Summarize' }).click();
    await expect(panel.getByRole('article', { name: 'Summary' })).toContainText('Extract');

    const folder = tempFolder();
    await pickInDialog(folder);
    await panel.getByRole('button', { name: 'Export' }).click();
    await expect(center.window.getByText('Exported 3 memories and 1 summary.')).toBeVisible();

    await agent.untilEmbedded();
    await panel.getByRole('searchbox').fill('dog picture');
    await expect(panel.getByRole('listbox', { name: 'Results' }).getByRole('option').first()).toContainText(
      'puppy',
    );
    await expect(memories).toHaveAttribute('aria-current', 'true');
    await panel.getByRole('button', { name: 'Erase the memory' }).click();
    await dialog.getByRole('button', { name: 'Erase' }).click();
    await panel.getByRole('searchbox').fill('');
    await expect(rows).toHaveText([/Why is the total off/]);

    const backup = join(folder, readdirSync(folder).sort()[0]);
    await pickInDialog(backup);
    await panel.getByRole('button', { name: 'Import' }).click();
    await dialog.getByRole('button', { name: 'Merge' }).click();
    await expect(rows).toContainText(['The puppy photo', 'Why is the total off?']);
    appendFileSync(backup, 'oops');
    await panel.getByRole('button', { name: 'Import' }).click();
    await dialog.getByRole('button', { name: 'Replace' }).click();
    await expect(dialog).toContainText('line 4: it is not valid JSON');
    await dialog.getByRole('button', { name: 'Cancel' }).click();

    await panel.getByText('Summaries', { exact: true }).click();
    await expect(rows).toHaveText([/Why is the total off/]);
    await agent.close();
  } finally {
    await center.close();
  }
});
