import { AsyncLocalStorage } from 'node:async_hooks'

/** Takes a request, and the `fetch` with which to send it. */
export type FetchHandler = (send: typeof fetch, ...request: Parameters<typeof fetch>) => Promise<Response>

const current = new AsyncLocalStorage<FetchHandler | null>()
/** Each diversion that has ended, with the `fetch` that it replaced. Jobs that overlap may end in any order. */
const ended = new WeakMap<typeof fetch, typeof fetch>()

/**
 * Clients keep the `fetch` that they find when they are made, so this comes before the eval is loaded.
 * Gives a function that puts the earlier `fetch` back.
 */
export function divertGlobalFetch(): () => void {
  const send = globalThis.fetch
  const diverted: typeof fetch = (input, init) => {
    const handler = current.getStore()
    return handler ? unrecorded(() => handler(send, input, init)) : send(input, init)
  }
  globalThis.fetch = diverted
  return () => {
    ended.set(diverted, send)
    while (ended.has(globalThis.fetch)) globalThis.fetch = ended.get(globalThis.fetch)!
  }
}

/** Many Trials share the process, so a request goes to the handler of the one whose asynchronous work made it. */
export function handlingFetch<Result>(handler: FetchHandler, work: () => Result): Result {
  return current.run(handler, work)
}

/** For work within a Harness whose calls are not the Agent's own client's: an action, or a call that is recorded already. */
export function unrecorded<Result>(work: () => Result): Result {
  return current.run(null, work)
}
