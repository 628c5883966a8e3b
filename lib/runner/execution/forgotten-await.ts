import type { HarnessContext } from '@/lib/sdk/harness'

/** `await`, `catch` and `Promise.all` all reach a subclass through its `then`. */
class Handed<Value> extends Promise<Value> {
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
 * A call that a Harness starts and then walks away from is dropped with the episode, which would pass for poor
 * work. Gives a function to call once the Harness has returned, which throws if it left such a call under way.
 */
export function watchForForgottenAwait({ agent, environment }: HarnessContext): () => void {
  const loose = new Map<Promise<unknown>, string>()
  function watched<Args extends unknown[], Value>(
    name: string,
    call: (...args: Args) => Promise<Value>,
  ): (...args: Args) => Promise<Value> {
    return (...args) => {
      const started = call(...args)
      const handed = new Handed<Value>((resolve) => resolve(started))
      const release = (): void => void loose.delete(handed)
      // Its refusal at the episode's end must not bring down the process. A call that failed sooner stays loose.
      handed.then(release, () => {})
      handed.onUse = release
      loose.set(handed, name)
      return handed
    }
  }
  agent.complete = watched('agent.complete()', agent.complete)
  environment.step = watched('environment.step()', environment.step)
  environment.answer = watched('environment.answer()', environment.answer)
  return () => {
    const [name] = loose.values()
    if (name) throw new Error(`it returned without waiting for ${name}. Put \`await\` before that call.`)
  }
}
