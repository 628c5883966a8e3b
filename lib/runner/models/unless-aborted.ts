/** The caller stops waiting, but the call may be billed, so it goes on and is recorded. */
export function unlessAborted<Result>(
  call: () => Promise<Result>,
  signal?: AbortSignal | null,
): Promise<Result> {
  signal?.throwIfAborted()
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason)
    signal?.addEventListener('abort', abort)
    void call()
      .then(resolve, reject)
      .finally(() => signal?.removeEventListener('abort', abort))
  })
}
