import { type ChildProcess, fork } from 'node:child_process'
import { type ErrorCode, TrialbookError } from '@/lib/domain/errors'
import { readEnvFile } from '@/lib/system/env-file'
import { variablesForEvals } from '@/lib/system/node-env'
import { packagePath } from '@/lib/system/package-root'
import { SUPPORT_SECONDS } from '../execution/deadline'
import { keepSecretsOf } from '../models/keys'
import type { Notice } from '../notices'
import {
  type EvalOutline,
  type EvalSource,
  type ExecutionMessage,
  type FromChild,
  HEARTBEAT_MS,
  type ToChild,
} from './protocol'

const STANDARD_ERROR = 2

export interface ProcessExit {
  stalled: boolean
  /** Set when the child sent an error that is meant for the user. */
  code: ErrorCode | null
  /** Null when it exited with status 0 and sent no error. */
  cause: string | null
}

interface ProcessListener {
  onMessage(message: ExecutionMessage): void
  onNotice?(notice: Notice): void
  /** How long the child may be silent at this moment. */
  maxSilenceSeconds(): number
}

/** One child process that holds an eval. It is killed once it has been silent for too long. */
export class EvalProcess {
  /** Resolves once the process is gone and its last message was handled. */
  readonly ended: Promise<ProcessExit>
  readonly opened: Promise<EvalOutline>
  private readonly child: ChildProcess
  private exit: ProcessExit | null = null
  private isOpen = false
  /** Counted in ticks, not read from a clock, so that a laptop's sleep is not taken for a stall. */
  private silentMs = 0

  constructor(source: EvalSource, listener: ProcessListener) {
    // The child loads these, and if it is lost, its logs and files are masked here.
    keepSecretsOf(readEnvFile(source.cwd))
    // What the eval prints goes to standard error, since standard output is for the command's result.
    this.child = fork(packagePath('dist', 'child.mjs'), {
      serialization: 'advanced',
      stdio: ['ignore', STANDARD_ERROR, STANDARD_ERROR, 'ipc'],
      execArgv: [],
      cwd: source.cwd,
      env: variablesForEvals(),
    })
    const watch = setInterval(() => this.tick(listener), HEARTBEAT_MS)
    this.ended = new Promise((resolve) => {
      const end = (cause: string | null): void => {
        clearInterval(watch)
        resolve(this.exit ?? { stalled: false, code: null, cause })
      }
      this.child.on('error', (error) => end(error.message))
      this.child.on('close', (status, signal) => {
        end(signal ? `it was killed by ${signal}` : status ? `it exited with status ${status}` : null)
      })
    })
    this.opened = new Promise((resolve, reject) => {
      this.child.on('message', (message: FromChild) => this.receive(message, listener, resolve))
      void this.ended.then(({ code, cause }) => {
        const early = `${source.file} ended its process while loading: ${cause ?? 'it called process.exit()'}`
        reject(new TrialbookError(code ?? 'invalid_input', code && cause ? cause : early))
      })
    })
    this.send({ type: 'open', source })
  }

  /** Errors are ignored, because `ended` already reports a child that has exited. */
  send(message: ToChild): void {
    this.child.send(message, () => {})
  }

  kill(): void {
    this.child.kill('SIGKILL')
  }

  private receive(
    message: FromChild,
    listener: ProcessListener,
    onOpened: (outline: EvalOutline) => void,
  ): void {
    this.silentMs = 0
    if (message.type === 'opened') {
      this.isOpen = true
      onOpened(message.outline)
    } else if (message.type === 'failed') {
      this.exit ??= { stalled: false, code: message.code, cause: message.message }
    } else if (message.type === 'notice') {
      listener.onNotice?.(message.notice)
    } else if (message.type !== 'heartbeat' && !this.exit) listener.onMessage(message)
  }

  private tick(listener: ProcessListener): void {
    this.silentMs += HEARTBEAT_MS
    const seconds = this.isOpen ? listener.maxSilenceSeconds() : SUPPORT_SECONDS
    if (this.silentMs <= seconds * 1000) return
    this.exit ??= { stalled: true, code: null, cause: `it was blocked for over ${seconds} s` }
    this.kill()
  }
}
