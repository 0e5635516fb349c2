import { appendFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from '../services/testing/host.ts';
import { knowledgeAgent } from '../services/testing/knowledge.ts';
import { connectMemory, neoMemory } from '../services/testing/memory.ts';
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

test('a dialog acts on the project that it was opened for, and a failing journal shows in the window', async () => {
  const center = await launchControlCenter();
  try {
    const [mine, other] = [await connectMemory(center), await connectMemory(center)];
    await mine.remember('Mine.');
    await other.remember('Other.');
    const dialog = center.window.getByRole('dialog');
    // A modal dialog hides the panel from locators by role.
    const showProject = async ({ project }) => {
      const select = center.window.locator('.project-tools select');
      await select.selectOption(project, { force: true });
      await expect(select).toHaveValue(project);
    };

    const panel = await center.show('Memory');
    await showProject(mine);
    await expect(panel.getByRole('article')).toContainText('Mine.');
    await panel.getByRole('button', { name: 'Erase the conversation' }).click();
    await showProject(other);
    await dialog.getByRole('button', { name: 'Erase' }).click();
    await expect.poll(() => mine.responses()).toEqual([]);

    const backup = join(tempFolder(), 'memory-backup-1.jsonl');
    writeFileSync(backup, JSON.stringify(neoMemory('n', 'Imported.')));
    await center.app.evaluate(({ dialog }, chosen) => {
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [chosen] });
    }, backup);
    await showProject(mine);
    await panel.getByRole('button', { name: 'Import' }).click();
    await expect(dialog).toBeVisible();
    await showProject(other);
    await dialog.getByRole('button', { name: 'Replace' }).click();
    await expect.poll(() => mine.responses()).toEqual(['Imported.']);
    expect(await other.responses()).toEqual(['Other.']);

    const indexes = await Promise.all([mine, other].map(({ project }) => knowledgeAgent(center, project)));
    for (const index of indexes) await index.sync();
    await center.show('Knowledge');
    await showProject(mine);
    await panel.getByRole('button', { name: 'Delete the index' }).click();
    await showProject(other);
    await dialog.getByRole('button', { name: 'Delete' }).click();
    await expect.poll(async () => (await indexes[0].call('list_documents')).behind).toContain('deleted');
    expect((await indexes[1].call('list_documents')).behind).toBeUndefined();

    const warning = center.window.getByRole('button', { name: 'The journal cannot be written' });
    const journal = join(center.home, 'journal');
    rmSync(journal, { recursive: true });
    writeFileSync(journal, 'A file is in the way.');
    await mine.remember('Unrecorded so far.');
    await warning.click();
    await expect(panel).toContainText('loses them if it stops');
    rmSync(journal);
    await expect(warning).toBeHidden();
  } finally {
    await center.close();
  }
});

test('the person edits a memory, and erases the only one of the last page', async () => {
  const center = await launchControlCenter({ config: WITH_MODEL });
  try {
    const agent = await connectMemory(center);
    for (let count = 1; count <= 51; count++) await agent.remember(`Fact ${count}.`, 'long');
    const panel = await center.show('Memory');
    const memories = panel.getByRole('article', { name: 'Memory' });
    const dialog = center.window.getByRole('dialog');
    await panel.getByRole('button', { name: 'Later memories' }).click();
    await expect(memories).toHaveText([/Fact 51/]);

    await panel.getByRole('button', { name: 'Edit the memory' }).click();
    await dialog.getByLabel('Response').fill('A better fact.');
    await dialog.getByRole('button', { name: 'Save' }).click();
    await expect(dialog).toBeHidden();
    await expect(memories).toHaveText([/A better fact/]);

    await panel.getByRole('button', { name: 'Erase the memory' }).click();
    await dialog.getByRole('button', { name: 'Erase' }).click();
    await expect(memories).toHaveCount(50);
    await agent.close();
  } finally {
    await center.close();
  }
});
