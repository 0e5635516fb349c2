/** Something that is wrong on this machine, although the host runs. */
export interface Notice {
  problem: string;
  remedy: string;
}
