/** Undefined if `read` throws. For where something else reports what is wrong. */
export function unlessRefused<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
