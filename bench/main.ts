// npm run bench -- [NAME…] [FLAGS]. Each benchmark reads the flags that it knows, such as --data DIR.
import { readdirSync } from 'node:fs';
import { type Row, table } from './support/row.ts';

interface Benchmark {
  run(flags: string[]): Promise<Row[]>;
}

const known = readdirSync(new URL('.', import.meta.url))
  .flatMap((file) => /^([\w-]+)\.ts$/.exec(file)?.[1] ?? [])
  .filter((name) => name !== 'main');

const words = process.argv.slice(2);
const firstFlag = words.findIndex((word) => word.startsWith('-'));
const flags = firstFlag < 0 ? [] : words.splice(firstFlag);
const unknown = words.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from ${known.join(', ')}.`);
  process.exit(2);
}

for (const name of words.length > 0 ? words : known) {
  console.log(`\n## ${name}\n`);
  try {
    const benchmark = (await import(`./${name}.ts`)) as Benchmark;
    console.log(table(await benchmark.run(flags)));
  } catch (error) {
    console.error(error);
    process.exitCode = 1;
  }
}
