import type { HarnessContext } from '@/lib/contracts/harness'

/**
 * Tells a call that was forgotten from one that lost a `Promise.race`: both are still pending when the Harness returns.
 * It must be a subclass, because `await` skips the `then` of a plain promise.
 */
class WatchedPromise<Value> extends Promise<Value> {
  onUse?: () => void

  override then<A = Value, B = never>(
    onValue?: ((value: Value) => A | PromiseLike<A>) | null,
    onError?: ((error: unknown) => B | PromiseLike<B>) | null,
  ): Promise<A | B> {
    this.onUse?.()
    return super.then(onValue, onError)
  }
}

/**
 * A call that the Harness never awaits is dropped when the episode ends, and the Trial would be scored as poor work.
 * Returns a check for when the Harness has returned, which throws if there is such a call.
 */
export function watchForForgottenAwait({ agent, environment }: HarnessContext): () => void {
  const unawaited = new Map<Promise<unknown>, string>()
  function watched<Args extends unknown[], Value>(
    name: string,
    call: (...args: Args) => Promise<Value>,
  ): (...args: Args) => Promise<Value> {
    return (...args) => {
      const started = call(...args)
      const promise = new WatchedPromise<Value>((resolve) => resolve(started))
      const release = (): void => void unawaited.delete(promise)
      // The rejection at the episode's end must not crash the process. A call that failed earlier is still reported.
      promise.then(release, () => {})
      promise.onUse = release
      unawaited.set(promise, name)
      return promise
    }
  }
  agent.complete = watched('agent.complete()', agent.complete)
  environment.step = watched('environment.step()', environment.step)
  environment.answer = watched('environment.answer()', environment.answer)
  return () => {
    const [name] = unawaited.values()
    if (name) throw new Error(`it returned without waiting for ${name}. Put \`await\` before that call.`)
  }
}
