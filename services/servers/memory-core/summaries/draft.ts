/** A summary before it is stored. It has no scores, since nothing here could measure them. */
export interface Draft {
  title: string;
  summary: string;
  category: string;
  technologies: string[];
  source: 'model' | 'agent' | 'extractive';
}
