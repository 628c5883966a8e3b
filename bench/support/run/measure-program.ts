import { execFile } from 'node:child_process'
import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { promisify } from 'node:util'
import { packagePath } from '@/lib/system/package-root'

export interface Measured {
  stdout: string
  seconds: number
  processes: number
  userMs: number
  systemMs: number
  /** The sum of the processes' peaks, which need not have come at one time. */
  megabytes: number
}

/** A process's peak memory starts from its parent's size, so a small shell stands between. */
const THROUGH_SHELL = ['-c', '"$@"; exit $?', 'sh']

export function runSupportFile(name: string): string {
  return packagePath('bench', 'support', 'run', name)
}

/** Runs Node to its end, and adds up what it and the Node processes that it started used. */
export async function measureProgram(
  args: string[],
  { home, env: more }: { home: string; env: Record<string, string> },
): Promise<Measured> {
  const file = join(home, 'usage.jsonl')
  const env = {
    ...process.env,
    ...more,
    NODE_OPTIONS: `--import=${pathToFileURL(runSupportFile('report-usage.mjs')).href}`,
    TRIALBOOK_HOME: home,
    BENCH_USAGE_FILE: file,
  }
  const start = performance.now()
  const command = [...THROUGH_SHELL, process.execPath, ...args]
  const { stdout } = await promisify(execFile)('sh', command, { env, maxBuffer: Infinity })
  const seconds = (performance.now() - start) / 1000
  const lines = readFileSync(file, 'utf8').trim().split('\n')
  rmSync(file)
  const usages = lines.map((line) => JSON.parse(line) as NodeJS.ResourceUsage)
  const sum = (key: keyof NodeJS.ResourceUsage): number =>
    usages.reduce((total, usage) => total + usage[key], 0)
  return {
    stdout,
    seconds,
    processes: usages.length,
    userMs: sum('userCPUTime') / 1000,
    systemMs: sum('systemCPUTime') / 1000,
    megabytes: (sum('maxRSS') * 1024) / 1e6,
  }
}
