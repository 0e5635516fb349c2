/** The methods that Sightline itself calls only to look. An agent's `call_method` never counts as a read. */
export const READ_METHODS = new Set([
  'checkNamespace',
  'get',
  'getComputedStyle',
  'getInputElId',
  'getNamespaceTree',
  'getNeoConfig',
  'getWindowData',
  'indexOf',
  'toJSON',
]);

/** Whether a request changes nothing. `get_drag_trace` can clear what it reads. */
export const isReadRequest = (method: string, params: object): boolean =>
  /^(get|query|find|inspect|list|verify)_/.test(method) && !('clear' in params && params.clear);
