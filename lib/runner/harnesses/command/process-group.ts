import { spawn } from 'node:child_process'
import { GRACE_SECONDS } from '../../execution/deadline'
import { type Stream, STREAMS } from '../../execution/workspace/workspace'
import { endGroupWithRunner } from './undertaker'

/** After the signal, a program may end by itself, is then asked to, and is killed within the Harness's grace. */
const TERMINATE_MS = GRACE_SECONDS * 250
const KILL_MS = GRACE_SECONDS * 750
/** A process that left the group can hold the pipes open for ever. */
const DRAIN_MS = 250

interface GroupRun {
  words: readonly string[]
  cwd: string
  env: NodeJS.ProcessEnv
  input: string
  signal: AbortSignal
  onOutput(stream: Stream, bytes: Buffer): void
}

export interface Exit {
  status: number | null
  signal: NodeJS.Signals | null
}

/** Runs a program in a process group of its own, which ends with it. Rejects if it cannot be started. */
export function runInGroup({ words, cwd, env, input, signal, onOutput }: GroupRun): Promise<Exit> {
  return new Promise((resolve, reject) => {
    const [program = '', ...args] = words
    const child = spawn(program, args, { cwd, env, detached: true })
    child.on('error', reject)
    if (child.pid === undefined) return
    const group = child.pid
    const release = endGroupWithRunner(group)
    const timers: NodeJS.Timeout[] = []
    let exit: Exit | null = null

    function signalGroup(name: NodeJS.Signals): void {
      try {
        if (!exit) process.kill(-group, name)
      } catch {
        // Nobody is left in it.
      }
    }

    function finish(): void {
      signalGroup('SIGKILL')
      exit ??= { status: null, signal: 'SIGKILL' }
      release()
      timers.forEach(clearTimeout)
      signal.removeEventListener('abort', stop)
      for (const stream of child.stdio) stream?.destroy()
      resolve(exit)
    }

    function stop(): void {
      timers.push(setTimeout(signalGroup, TERMINATE_MS, 'SIGTERM'), setTimeout(finish, KILL_MS))
    }

    for (const stream of STREAMS) child[stream].on('data', (bytes: Buffer) => onOutput(stream, bytes))
    // A program need not read its input.
    child.stdin.on('error', () => {}).end(input)
    child.on('exit', (status, name) => {
      signalGroup('SIGKILL')
      exit = { status, signal: name }
      timers.push(setTimeout(() => setImmediate(finish), DRAIN_MS))
    })
    child.on('close', finish)
    if (signal.aborted) stop()
    else signal.addEventListener('abort', stop)
  })
}
