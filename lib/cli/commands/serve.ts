import { type Command, Option } from 'commander'
import type { RunningServer } from '@/lib/server/serve'
import { describeStorage } from '@/lib/system/home'
import { announceServer, DEFAULT_PORT } from '@/lib/system/server-address'
import { readPublicUrl, readSettings } from '@/lib/system/settings'
import { collect, directory, wholeNumber } from '../flags'
import { printNote } from '../output'

export interface ServeFlags {
  port: number
  host: string
  evals?: string
  scanModel?: string[]
  dev?: boolean
}

const HIGHEST_PORT = 65_535

/** The flags of every command that serves the app. */
export function withServeFlags(command: Command): Command {
  // As with every setting, empty means unset.
  if (process.env.PORT === '') delete process.env.PORT
  return command
    .addOption(
      new Option('--port <number>', 'the port to listen on; 0 takes any free one')
        .env('PORT')
        .default(DEFAULT_PORT)
        .argParser(wholeNumber(0, HIGHEST_PORT)),
    )
    .option(
      '--host <address>',
      'the address to listen on; one that other machines can reach turns sign-in on',
      '127.0.0.1',
    )
    .option(
      '--scan-model <model>',
      'let the pages scan Trials with this model, on your key (repeatable)',
      collect,
    )
}

/** Starts the server and prints its address. */
export async function serve(flags: ServeFlags): Promise<RunningServer> {
  const { startServer } = await import('@/lib/server/serve')
  const settings = readSettings()
  const server = await startServer({ ...flags, settings, publicUrl: readPublicUrl(), onWarning: printNote })
  try {
    announceServer(settings.home, server.url)
  } catch (error) {
    await server.close()
    throw error
  }
  process.stdout.write(
    `Trialbook is at ${server.url} and shows the Jobs in ${describeStorage(settings)} (Ctrl+C stops it)\n`,
  )
  if (server.firstOwnerLink) {
    process.stdout.write(
      `Sign-in is on. Open this link to create the first owner's account (it works once): ${server.firstOwnerLink}\n`,
    )
  }
  return server
}

/** Resolves at the first SIGINT or SIGTERM. Later ones are let pass: npm sends on a Ctrl+C that we have had too. */
export function untilStopped(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => resolve())
  })
}

export function addServeCommand(program: Command): void {
  withServeFlags(program.command('serve').description('serve the app, and follow the Jobs that run here'))
    .option('--evals <directory>', 'let the pages run the eval files in this directory', directory)
    .option(
      '--no-worker',
      'with --evals or --scan-model, run no Trials here and leave them to `npx trialbook worker`',
    )
    .addOption(new Option('--dev', 'reload pages as they are edited').hideHelp())
    .action(async (flags: ServeFlags) => {
      const server = await serve(flags)
      await untilStopped()
      await server.close()
      // With hot reload, Next.js leaves its file watchers running.
      process.exit()
    })
}
