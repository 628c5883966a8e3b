/** How long an Agent that was told to stop has to return. */
export const GRACE_SECONDS = 2

/** How long a Verifier, or an Environment's setup, snapshot or teardown, may take. */
export const SUPPORT_SECONDS = 600

/** Gives up on the author's code when it hangs or the Job is cancelled. The code itself cannot be stopped. */
export function withinSupportTime<Result>(
  work: Result | Promise<Result>,
  cancel?: AbortSignal,
): Result | Promise<Result> {
  if (!(work instanceof Promise)) return work
  return new Promise((resolve, reject) => {
    const giveUp = (error: unknown): void => {
      release()
      reject(error)
    }
    const onCancel = (): void => giveUp(cancel?.reason)
    const timer = setTimeout(
      () => giveUp(new Error(`it did not return within ${SUPPORT_SECONDS} s`)),
      SUPPORT_SECONDS * 1000,
    )
    function release(): void {
      clearTimeout(timer)
      cancel?.removeEventListener('abort', onCancel)
    }
    cancel?.addEventListener('abort', onCancel)
    work.then(resolve, reject).finally(release)
  })
}
