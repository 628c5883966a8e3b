import { AsyncLocalStorage } from 'node:async_hooks'
import { type Stream, STREAMS, type Workspace } from './workspace'

const current = new AsyncLocalStorage<Workspace | null>()
const diverted = new Set<Stream>()

function divert(name: Stream): void {
  diverted.add(name)
  const stream = process[name]
  const write = stream.write.bind(stream) as (...args: unknown[]) => boolean
  stream.write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
    const workspace = current.getStore()
    if (!workspace?.print(name, Buffer.from(chunk))) return write(chunk, ...rest)
    const onWritten = rest.at(-1)
    if (typeof onWritten === 'function') process.nextTick(onWritten)
    return true
  }
}

/** Many Trials share the process, so what is printed goes to the one whose asynchronous work printed it. */
export function capturingOutput<Result>(workspace: Workspace, work: () => Result): Result {
  for (const name of STREAMS) if (!diverted.has(name)) divert(name)
  return current.run(workspace, work)
}

/** For calls out of a Trial, whose printing is not the Trial's. */
export function withoutCapture<Result>(work: () => Result): Result {
  return current.run(null, work)
}
