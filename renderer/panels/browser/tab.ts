import type { FeedValue } from '../../host.ts';

export type Tab = FeedValue<'browser.tabs'>[number];

export const titleOf = ({ title, url }: Tab): string => title || url.replace(/^https?:\/\//, '');
