/**
 * A summary before it is stored. It has no quality scores, because Sightline cannot measure them.
 */
export interface Draft {
  title: string;
  summary: string;
  category: string;
  technologies: string[];
  source: 'model' | 'agent' | 'extractive';
}
