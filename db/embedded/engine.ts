import { existsSync, fsyncSync } from 'node:fs'
import { PGlite } from '@electric-sql/pglite'
import { unpackBlankDatabase } from './blank'

/** A checkpoint keeps old log files for reuse, by default up to a gigabyte of them after a large import. */
const KEPT_LOG = ['min_wal_size=32MB', 'max_wal_size=32MB']
/** The defaults suit many sessions on a spinning disk, and this is one session on a laptop. */
const ONE_SESSION = ['wal_sync_method=fsync', 'work_mem=32MB', 'random_page_cost=1.1']
/** Every client waits while a table is analysed, which takes as long as its sample is large. */
const SMALLER_SAMPLES = 'default_statistics_target=30'
const SETTINGS = [...KEPT_LOG, ...ONE_SESSION, SMALLER_SAMPLES].flatMap((setting) => ['-c', setting])

interface NodeFileSystem {
  stream_ops: { fsync(stream: { nfd?: number }): number }
}

/** How PGlite's PostgreSQL leaves its main loop after an ordinary error. */
const ERROR_STATUS = 100

/** PGlite keeps PostgreSQL's reasons to itself. Lesser messages stay out, since they quote what was sent. */
function logIfFatal(line: string): boolean {
  if (/\] (PANIC|FATAL): /.test(line)) console.error(line)
  return false
}

/** PGlite turns fsync off (-F), and its file system ignores the call even when it is on. */
export async function openEngine(dataDir: string): Promise<PGlite> {
  if (!existsSync(dataDir)) await unpackBlankDatabase(dataDir)
  const defaults = PGlite.defaultStartParams.filter((parameter) => parameter !== '-F')
  const engine = await PGlite.create({
    dataDir,
    startParams: [...defaults, ...SETTINGS],
    onStderr: logIfFatal,
  })
  const fileSystem = engine.Module.NODEFS as unknown as NodeFileSystem
  fileSystem.stream_ops.fsync = ({ nfd }) => {
    if (nfd !== undefined) fsyncSync(nfd)
    return 0
  }
  return engine
}

/**
 * When PostgreSQL gives up, as it does if its log cannot be written, PGlite swallows that and calls it again for ever.
 * Its memory can no longer be trusted, so `crash` must end the process: the next start recovers from the log.
 */
export function onEngineCrash({ Module }: PGlite, crash: (cause: unknown) => never): void {
  const loopOnce = Module._PostgresMainLoopOnce
  Module._PostgresMainLoopOnce = () => {
    try {
      loopOnce()
    } catch (error) {
      if ((error as { status?: number }).status !== ERROR_STATUS) crash(error)
      throw error
    }
  }
}
