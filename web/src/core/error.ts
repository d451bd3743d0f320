import type { Status } from '../generated/structs.js';

/** A status of the C core, or use after `dispose()`. */
export type ErrorCode = Exclude<Status, 'ok'> | 'disposed';

/** A call that throws this has changed nothing. */
export class FoglineError extends Error {
  override readonly name = 'FoglineError';

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}
