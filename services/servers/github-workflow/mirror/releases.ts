import type { GitHub } from '../client.ts';
import { PAGE_SIZE, takeAll } from '../paging.ts';
import { hashOf, type MirrorFolder, type SyncState } from './folder.ts';
import { renderMarkdown, tidy } from './issue-file.ts';

/**
 * Pulls releases, which are never pushed. Returns the tags written, the files skipped because of
 * local edits, and whether GitHub held back the oldest releases.
 */
export async function pullReleases(
  { rest, paginate, at }: GitHub,
  folder: MirrorFolder,
  state: SyncState,
): Promise<{ synced: string[]; edited: string[]; isCut: boolean }> {
  const synced: string[] = [];
  const edited: string[] = [];
  const { items, isCut } = await takeAll(
    paginate.iterator(rest.repos.listReleases, { ...at, per_page: PAGE_SIZE }),
  );
  for (const release of items) {
    if (release.draft) continue;
    const { tag_name: tag, name, html_url: url, published_at: publishedAt, prerelease } = release;
    const file = `releases/${encodeURIComponent(tag)}.md`;
    const text = renderMarkdown(
      { tag, title: name || tag, prerelease, url, publishedAt },
      tidy(release.body ?? ''),
    );
    const local = await folder.read(file);
    const isCurrent = local !== undefined && tidy(local) === tidy(text);

    if (!isCurrent && local !== undefined && hashOf(tidy(local)) !== state.releases[file]) {
      edited.push(file);
      continue;
    }
    if (!isCurrent) {
      await folder.write(file, text);
      synced.push(tag);
    }
    state.releases[file] = hashOf(tidy(text));
  }
  return { synced, edited, isCut };
}
