import { appendFileSync, mkdirSync, mkdtempSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { knownKeys } from '../../models/keys'

export const AGENT_FOLDER = 'agent'
export const STREAMS = ['stdout', 'stderr'] as const
export type Stream = (typeof STREAMS)[number]

const MAX_LOG_MEGABYTES = 5
const MAX_LOG_BYTES = MAX_LOG_MEGABYTES * 1_000_000

/** All that it takes to collect a workspace, also from another process. */
export interface WorkspaceHandle {
  directory: string
  /** To be masked. */
  keys: string[]
}

export function logName(stream: Stream): string {
  return `${stream}.log`
}

/**
 * Where an execution's logs and its Harness's files wait to be collected. They are on disk, so that they
 * outlive a crash, and the folder is made only when something is put in it.
 */
export class Workspace {
  private handle: WorkspaceHandle | null = null
  private closed = false
  private readonly printed = { stdout: 0, stderr: 0 }

  constructor(private readonly onCreated?: (handle: WorkspaceHandle) => void) {}

  agentFolder(): string {
    if (this.closed) throw new Error('The execution is over, and its files were collected.')
    const folder = join(this.directory(), AGENT_FOLDER)
    mkdirSync(folder, { recursive: true })
    return folder
  }

  /** False once the execution is over. */
  print(stream: Stream, bytes: Uint8Array): boolean {
    if (this.closed) return false
    if (this.printed[stream] > MAX_LOG_BYTES) return true
    this.printed[stream] += bytes.length
    const kept =
      this.printed[stream] > MAX_LOG_BYTES ? `\n[The rest would pass ${MAX_LOG_MEGABYTES} MB.]\n` : bytes
    appendFileSync(join(this.directory(), logName(stream)), kept)
    return true
  }

  /** Null when nothing was ever put in it. */
  close(): WorkspaceHandle | null {
    this.closed = true
    return this.handle && { ...this.handle, keys: knownKeys() }
  }

  private directory(): string {
    if (!this.handle) {
      this.handle = { directory: mkdtempSync(join(tmpdir(), 'trialbook-execution-')), keys: knownKeys() }
      this.onCreated?.(this.handle)
    }
    return this.handle.directory
  }
}
