import { REACT_BUGS } from './react.ts';
import { VUE_BUGS } from './vue.ts';

export const BUGS = [...REACT_BUGS, ...VUE_BUGS];
