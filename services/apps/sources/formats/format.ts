import type { Program } from '@babel/types';
import type { Range } from '../syntax.ts';

/** A part of a component's file that is read and patched as a whole. Its range includes its tags. */
export interface Block extends Range {
  name: string;
  /** Other names that `methodName` may give it. */
  aliases: string[];
  kind: 'markup' | 'script';
}

/** Style rules, without any tags around them. */
export interface StyleBlock extends Range {
  /** `css`, `scss`, `less` and so on. */
  language: string;
}

/** What a file holds. All offsets and lines are counted in the whole file. */
export interface Syntax {
  programs: Program[];
  blocks: Block[];
  styles: StyleBlock[];
  /** The language of the programs (`js`, `jsx`, `ts` or `tsx`), or of a style sheet. */
  language: string;
}

/** The syntax of one kind of source file. */
export interface SourceFormat {
  matches(file: string): boolean;
  /** Whether such a file is one component, which is named after the file. */
  isComponent: boolean;
  /** Set if only the framework's compiler can turn its functions into code that runs, so a patch needs the plugin. */
  needsCompiler?: boolean;
  /** Throws a SyntaxError whose message ends with the place. */
  parse(file: string, text: string): Syntax;
  /** Throws for the mistakes that only a compiler finds in a file that parses. */
  check?(file: string, text: string): void;
  /** The text that replaces a block, for new content that may come with or without the block's tags. */
  withTags?(block: string, content: string): string;
}
