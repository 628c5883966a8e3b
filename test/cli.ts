import { type ChildProcess, execFile, type IOType, spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { packagePath } from '@/lib/system/package-root'
import type { Settings } from '@/lib/system/settings'

export interface CliResult {
  status: number | null
  stdout: string
  stderr: string
}

/** `env` holds any further settings. `memoryMegabytes` caps each process, its buffers included. */
export type CliSettings = Settings & { env?: Record<string, string>; memoryMegabytes?: number }

export interface CliServer {
  url: string
  pid: number
  /** The lines of standard output so far. */
  printed: string[]
  /** The same of standard error. */
  logged: string[]
  /** Sends the signal, and gives the exit status. */
  stop(signal?: NodeJS.Signals): Promise<number | null>
}

const BIN = packagePath('bin', 'trialbook.js')
/** Neither UTC nor the browser's, so a time that depends on the server's zone shows. */
const ODD_ZONE = 'Pacific/Marquesas'
const OUR_SETTINGS = /^(TRIALBOOK_|OPENAI_|ANTHROPIC_|OPENROUTER_|AWS_|DATABASE_URL$|PORT$)/

/** None of the developer's own settings gets through, so a test cannot reach their database or spend their keys. */
function optionsFor({ home, databaseUrl, env: more }: CliSettings) {
  const inherited = Object.entries(process.env).filter(([name]) => !OUR_SETTINGS.test(name))
  const own = { TRIALBOOK_HOME: home, DATABASE_URL: databaseUrl ?? '', TRIALBOOK_ENV_FILE: '' }
  const env = { ...Object.fromEntries(inherited), ...own }
  return { cwd: packagePath(), env: { ...env, ...more, TZ: ODD_ZONE, NODE_ENV: process.env.NODE_ENV } }
}

function commandFor({ memoryMegabytes }: CliSettings, args: string[]): [string, string[]] {
  if (!memoryMegabytes) return [process.execPath, [BIN, ...args]]
  return [
    'sh',
    ['-c', `ulimit -d ${memoryMegabytes * 1_000} && exec "$@"`, 'sh', process.execPath, BIN, ...args],
  ]
}

/** Runs the built CLI to its end. Relative paths start at the root of the checkout. */
export function runCli(settings: CliSettings, args: string[]): Promise<CliResult> {
  return new Promise((resolve) => {
    const options = { ...optionsFor(settings), maxBuffer: Infinity }
    const child = execFile(...commandFor(settings, args), options, (_error, stdout, stderr) =>
      resolve({ status: child.exitCode, stdout, stderr }),
    )
  })
}

/** Starts the built CLI in a process group of its own, as a terminal would. */
export function startCli(settings: CliSettings, args: string[], stdio: IOType = 'ignore'): ChildProcess {
  return spawn(...commandFor(settings, args), { ...optionsFor(settings), stdio, detached: true })
}

function readAddress(child: ChildProcess, printed: string[]): Promise<string> {
  return new Promise((resolve, reject) => {
    child.once('exit', (status) =>
      reject(new Error(`The server ended with ${status} before it gave its address.`)),
    )
    createInterface(child.stdout!).on('line', (line) => {
      printed.push(line)
      const address = /http:\/\/\S+/.exec(line)
      if (address) resolve(address[0])
    })
  })
}

/** Starts a command that serves the app, on a free port unless one is given. */
export async function startCliServer(
  settings: CliSettings,
  command: string | string[],
  port = '0',
): Promise<CliServer> {
  const child = spawn(...commandFor(settings, [...[command].flat(), '--port', port]), {
    ...optionsFor(settings),
    stdio: ['ignore', 'pipe', 'pipe'],
  })
  const printed: string[] = []
  const logged: string[] = []
  createInterface(child.stderr).on('line', (line) => {
    logged.push(line)
    if (!line.startsWith('{"level":"info"')) process.stderr.write(`${line}\n`)
  })
  const exited = once(child, 'exit')
  return {
    pid: child.pid!,
    printed,
    logged,
    url: await readAddress(child, printed),
    async stop(signal = 'SIGTERM') {
      child.kill(signal)
      await exited
      return child.exitCode
    },
  }
}
