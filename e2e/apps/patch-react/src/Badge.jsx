// Fast Refresh declines a module that also exports something other than a component.
export const label = () => 'new';

export function Badge() {
  return <mark>{label()}</mark>;
}
