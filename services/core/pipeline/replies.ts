const IMAGE = Symbol('image');

export interface Image {
  mimeType: string;
  /** Base64. */
  data: string;
}

/** Marks a result that a model should see as a picture. Its other fields follow as JSON. */
export function asImage<Value extends Image>(value: Value): Value {
  return { ...value, [IMAGE]: true };
}

export function isImage(value: unknown): value is Image {
  return typeof value === 'object' && value !== null && IMAGE in value;
}

/** Stands in for the result of a call that is still held when its client would give up. */
export class PendingReply {
  readonly status = 'pending';
  readonly approvalId: string;
  readonly hint = 'Not finished yet. Call wait_for_approval with this approvalId.';

  constructor(approvalId: string) {
    this.approvalId = approvalId;
  }
}
