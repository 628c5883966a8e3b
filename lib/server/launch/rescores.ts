import { type ChildProcess, fork } from 'node:child_process'
import { once } from 'node:events'
import { basename } from 'node:path'
import { TrialbookError } from '@/lib/domain/errors'
import { packagePath } from '@/lib/system/package-root'
import type { Settings } from '@/lib/system/settings'
import { LOAD_SECONDS, tooSlow } from './eval-directory'

const MAX_RESCORES = 4

export interface RescoreOrder {
  settings: Settings
  projectId: string
  jobId: string
  file: string
}

export type RescoreReply = { planned: string } | { refusal: string }

/** Each rescore copies a whole Job, so it has a process of its own, which writes to the store. */
export class Rescores {
  /** With the id of the new Job, once that is planned. */
  private readonly running = new Map<ChildProcess, string | null>()

  /** Gives the new Job's id as soon as it has a page. */
  async start(order: RescoreOrder): Promise<string> {
    if (this.running.size >= MAX_RESCORES) {
      throw new TrialbookError(
        'rate_limited',
        `${MAX_RESCORES} rescores are running already. Wait for one to end.`,
      )
    }
    const child = fork(packagePath('dist', 'rescore.mjs'), { execArgv: [] })
    this.running.set(child, null)
    child.on('exit', () => this.running.delete(child))
    const id = await new Promise<string>((resolve, reject) => {
      const timer = setTimeout(() => {
        child.kill('SIGKILL')
        reject(tooSlow(basename(order.file)))
      }, LOAD_SECONDS * 1000).unref()
      child.on('error', reject).on('close', () => reject(new Error('A rescore ended before it was planned.')))
      child.once('message', (reply: RescoreReply) => {
        clearTimeout(timer)
        if ('planned' in reply) resolve(reply.planned)
        else reject(new TrialbookError('invalid_input', reply.refusal))
      })
      child.send(order)
    })
    if (this.running.has(child)) this.running.set(child, id)
    return id
  }

  /** Only for a Job that this server is rescoring. */
  findCancel(jobId: string): (() => void) | null {
    const [child] = [...this.running].find(([, id]) => id === jobId) ?? []
    return child ? () => void child.kill('SIGTERM') : null
  }

  async close(): Promise<void> {
    const endings = [...this.running].map(([child, id]) => {
      child.kill(id === null ? 'SIGKILL' : 'SIGTERM')
      return once(child, 'exit')
    })
    await Promise.all(endings)
  }
}
