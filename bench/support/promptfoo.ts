import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { makeTasks } from './run/tasks.mjs'

/** It has a network namespace to itself, so no other program has the port. */
const VIEWER_PORT = 15_500

export function hasPromptfoo(): boolean {
  return spawnSync('sh', ['-c', 'command -v promptfoo']).status === 0
}

function start(home: string, args: string[]): ReturnType<typeof spawn> {
  const env = {
    ...process.env,
    PROMPTFOO_CONFIG_DIR: home,
    PROMPTFOO_DISABLE_TELEMETRY: '1',
    PROMPTFOO_DISABLE_UPDATE: '1',
    PROMPTFOO_DISABLE_SHARING: '1',
  }
  return spawn('promptfoo', args, { cwd: home, env, stdio: ['ignore', 'ignore', 'inherit'] })
}

/** The work of `echo.eval.mjs`, given the same variables. Without its cache and its table, which only cost it time. */
export async function runPromptfoo(home: string, env: Record<string, string>): Promise<void> {
  const config = {
    prompts: ['{{input}}'],
    providers: [{ id: 'openai:chat:echo', config: { apiBaseUrl: env.BENCH_ENDPOINT, apiKey: 'none' } }],
    defaultTest: { assert: [{ type: 'equals', value: '{{input}}' }] },
    tests: makeTasks(Number(env.BENCH_CALLS)).map(({ name, input }) => ({
      description: name,
      vars: { input },
    })),
  }
  writeFileSync(join(home, 'promptfooconfig.json'), JSON.stringify(config))
  const flags = ['--no-cache', '--no-table', '--max-concurrency', env.BENCH_CONCURRENCY!]
  const [status] = await once(start(home, ['eval', ...flags]), 'exit')
  // Any test that fails makes it 100.
  if (status !== 0) throw new Error(`promptfoo ended with ${status}.`)
}

export async function startPromptfooViewer(home: string): Promise<{ url: string; stop(): Promise<unknown> }> {
  const viewer = start(home, ['view', '--no', '--port', `${VIEWER_PORT}`])
  const url = `http://127.0.0.1:${VIEWER_PORT}`
  while (!(await fetch(url).catch(() => null))) {
    if (viewer.exitCode !== null) throw new Error(`promptfoo's viewer ended with ${viewer.exitCode}.`)
    await sleep(100)
  }
  return { url, stop: async () => viewer.kill() && once(viewer, 'exit') }
}
