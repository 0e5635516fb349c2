import { execFileSync } from 'node:child_process';

export interface Process {
  pid: number;
  parent: number;
  megabytes: number;
  command: string;
}

export function listProcesses(): Process[] {
  const table = execFileSync('ps', ['-axww', '-o', 'pid=,ppid=,rss=,stat=,command='], { encoding: 'utf8' });
  return [...table.matchAll(/^ *(\d+) +(\d+) +(\d+) +[^Z\s]\S* +(\S.*)$/gm)].map(
    ([, pid, parent, rss, command = '']) => ({
      pid: Number(pid),
      parent: Number(parent),
      megabytes: Number(rss) / 1024,
      command,
    }),
  );
}

/** The process and all that it started. */
export function familyOf(root: number | undefined, all = listProcesses()): Process[] {
  const children = all.filter(({ parent }) => parent === root).flatMap(({ pid }) => familyOf(pid, all));
  return [...all.filter(({ pid }) => pid === root), ...children];
}
