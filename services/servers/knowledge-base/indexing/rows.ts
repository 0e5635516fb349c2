import type { DocumentType } from '../files/document-type.ts';

/** Raise this whenever chunking changes, so that files already indexed are read again. */
export const CHUNKER_VERSION = 1;

export type ChunkRow = {
  /** Derived from the file and the text, so a chunk that moves within its file keeps its vector. */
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
  /** The file's path, relative to the project. */
  id: string;
  type: DocumentType;
  hash: string;
  chunks: number;
  /** ClassFact[] as JSON, or empty. */
  classes: string;
  /**
   * The modules that the file imports, one per line. It is empty unless the file is source code.
   */
  imports: string;
  pathTerms: string;
};
