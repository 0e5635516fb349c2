// Reads many search results and prints the few that matter: the best place in each of three files.
// Run it in a project: smart-search.ts "how are discounts applied"
import { KB_DatabaseService, KB_QueryService } from 'sightline/sdk';

const query = process.argv.slice(2).join(' ');
if (!query) throw new Error('Give a question as the argument.');

await KB_DatabaseService.syncDatabase();
const { results } = await KB_QueryService.queryDocuments({ query, limit: 25 });

const best = results
  .filter(({ type }) => type !== 'test')
  .filter((hit, rank, hits) => hits.findIndex(({ source }) => source === hit.source) === rank)
  .slice(0, 3);

console.log(`${best.length} of ${results.length} results:`);
for (const { source, startLine, name = '' } of best) console.log(`${source}:${startLine} ${name}`);
