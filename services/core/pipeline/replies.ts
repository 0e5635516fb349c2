const IMAGE = Symbol('image');

export interface Image {
  mimeType: string;
  /** The image's bytes in Base64. */
  data: string;
}

/** Marks a result that a model should see as a picture. Its other fields follow as JSON. */
export function asImage<Value extends Image>(value: Value): Value {
  return { ...value, [IMAGE]: true };
}

export function isImage(value: unknown): value is Image {
  return typeof value === 'object' && value !== null && IMAGE in value;
}

/** The reply to a call that is still waiting for approval when its client is about to time out. */
export class PendingReply {
  readonly status = 'pending';
  readonly approvalId: string;
  readonly hint = 'Not finished yet. Call wait_for_approval with this approvalId.';

  constructor(approvalId: string) {
    this.approvalId = approvalId;
  }
}
