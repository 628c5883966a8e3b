import type { Command } from 'commander'
import { findServer } from '@/lib/system/server-address'
import { readSettings } from '@/lib/system/settings'
import { examples } from '../flags'
import { printNote } from '../output'
import { importWithProgress } from './import'
import { serve, type ServeFlags, untilStopped, withServeFlags } from './serve'

interface ViewFlags extends ServeFlags {
  open: boolean
}

async function show(url: string, flags: ViewFlags): Promise<void> {
  printNote(`Open ${url}`)
  if (!flags.open) return
  const { default: open } = await import('open')
  // A machine with no browser still has the address above.
  const browser = await open(url).catch(() => null)
  browser?.on('error', () => {})
}

async function view(paths: string[], flags: ViewFlags, command: Command): Promise<void> {
  const { withStore } = await import('../with-store')
  const { jobs } = await withStore((store) => importWithProgress(store, paths))
  const page = jobs.length === 1 ? `/jobs/${jobs[0]?.id}` : '/jobs'
  const running = command.getOptionValueSource('port') === 'default' && findServer(readSettings().home)
  if (running) return show(running + page, flags)

  const server = await serve(flags)
  await show(server.url + page, flags)
  await untilStopped()
  await server.close()
}

export function addViewCommand(program: Command): void {
  withServeFlags(
    program
      .command('view')
      .description('import the runs found in files or folders, and open them in the browser'),
  )
    .argument('<paths...>', 'a run, a zip, or a folder to search for runs')
    .option('--no-open', 'print the address without opening the browser')
    .addHelpText('after', examples('view ./logs', 'view jobs/2026-04-21 results.json'))
    .action(view)
}
