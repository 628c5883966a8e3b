import { spawn } from 'node:child_process'
import type { Socket } from 'node:net'
import { GRACE_SECONDS } from '../../execution/deadline'
import { type Stream, STREAMS } from '../../execution/workspace/workspace'

/** After an abort the group gets SIGTERM and then SIGKILL, both within the Harness's grace period. */
const TERMINATE_MS = GRACE_SECONDS * 250
const KILL_MS = GRACE_SECONDS * 750
/** A process that left the group can hold the pipes open for ever. */
const DRAIN_MS = 250

/** Each line lists the groups that are alive. Its input closes when the runner ends, however that happens. */
const CLEANUP_SCRIPT = `
let groups = []
require('node:readline')
  .createInterface({ input: process.stdin })
  .on('line', (line) => (groups = line.split(' ').filter(Boolean)))
  .on('close', () => {
    for (const group of groups) try { process.kill(-group, 'SIGKILL') } catch {}
  })`

const groups = new Set<number>()
let cleanupInput: Socket | null = null

function startCleanupProcess(): Socket {
  const child = spawn(process.execPath, ['-e', CLEANUP_SCRIPT], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    env: {} as NodeJS.ProcessEnv,
  })
  const forget = (): void => void (cleanupInput = null)
  child.on('error', forget).on('exit', forget).unref()
  return (child.stdin as Socket).on('error', forget).unref()
}

function sendLiveGroups(): void {
  cleanupInput ??= startCleanupProcess()
  cleanupInput.write(`${[...groups].join(' ')}\n`)
}

/** A killed runner cannot clean up, so a separate process kills the group then. Returns a function that cancels this. */
function endGroupWithRunner(group: number): () => void {
  groups.add(group)
  sendLiveGroups()
  return () => {
    if (groups.delete(group)) sendLiveGroups()
  }
}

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
        // The group has no processes left.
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
