import type { DocumentType } from '../files/document-type.ts';

/** Raise it when the same file would give other rows, so that stored files are read again. */
export const CHUNKER_VERSION = 1;

export type ChunkRow = {
  /** Stays the same while the file and the text do, wherever the text moves, so its vector is kept. */
  id: string;
  source: string;
  type: DocumentType;
  /** Its place in the file, from 0. */
  ordinal: number;
  startLine: number;
  endLine: number;
  /** The definitions or headings around it, outermost first. */
  name: string;
  /** The names that it defines, one a line. */
  symbols: string;
  content: string;
  fileHash: string;
  terms: string;
  nameTerms: string;
};

export type FileRow = {
  /** The path from the project. */
  id: string;
  type: DocumentType;
  hash: string;
  chunks: number;
  /** ClassFact[] as JSON, or empty. */
  classes: string;
  /** The modules that it imports, one a line; none unless it is source. */
  imports: string;
  pathTerms: string;
};
