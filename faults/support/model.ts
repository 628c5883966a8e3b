import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { INPUT_TOKENS } from './cases'
import type { Ledger } from './ledger'

export interface Model {
  url: string
  /** Answers nothing while the work lasts, so that a run waits for a slower process to get under way. */
  holdFor(work: Promise<void>): Promise<void>
  /** From now on it answers at once. */
  hurry(): void
  close(): void
}

/** A simulated model that repeats what it is told, after as many milliseconds as its name says. */
export async function startModel(ledger: Ledger): Promise<Model> {
  let held = Promise.resolve()
  let isHurried = false
  const server = createServer(async (request, response) => {
    const chat = (await json(request).catch(() => null)) as { model: string; messages: { content: string }[] }
    if (!chat) return response.destroy()
    const { content } = chat.messages.at(-1)!
    const [task] = content.split(' ')
    if (ledger.finishedTasks.has(task!)) ledger.problems.push(`${task} was finished, and is played again.`)
    await held.then(() => sleep(isHurried ? 0 : Number(chat.model)))
    const choices = [{ message: { content }, finish_reason: 'stop' }]
    response.end(JSON.stringify({ choices, usage: { prompt_tokens: INPUT_TOKENS, completion_tokens: 1 } }))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    holdFor(work) {
      held = work.catch(() => {})
      return work
    },
    hurry: () => void (isHurried = true),
    close: () => server.close().closeAllConnections(),
  }
}
