import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { inCheckout, log, run, runTool, SetupError } from './shell.mjs'

const SHARED_SOURCES = [
  'lib',
  'db',
  'app',
  'components',
  'package.json',
  'package-lock.json',
  'tsconfig.json',
]
const TEST_FILE = /\.test\.tsx?$/

/** @type {(path: string) => string[]} */
function listSources(path) {
  const stats = statSync(inCheckout(path), { throwIfNoEntry: false })
  if (!stats?.isDirectory()) return stats && !TEST_FILE.test(path) ? [path] : []
  const names = readdirSync(inCheckout(path)).filter((name) => !name.startsWith('.'))
  return names.sort().flatMap((name) => listSources(join(path, name)))
}

/** @type {(sources: string[]) => string} */
function fingerprint(sources) {
  const hash = createHash('sha256')
  for (const file of sources.flatMap(listSources))
    hash.update(`${file}\0`).update(readFileSync(inCheckout(file)))
  return hash.digest('hex')
}

/**
 * The fingerprint of the sources lies within the output, so that deleting the output also forgets it.
 * @type {(output: string, sources: string[], build: () => void) => import('./shell.mjs').Step}
 */
function buildStep(output, sources, build) {
  const stamp = inCheckout(output, 'sources.sha256')
  return {
    isDone: () => existsSync(stamp) && readFileSync(stamp, 'utf8') === fingerprint(sources),
    run() {
      const before = fingerprint(sources)
      rmSync(stamp, { force: true })
      build()
      writeFileSync(stamp, before)
    },
  }
}

export const buildCli = buildStep(
  'dist',
  [...SHARED_SOURCES, 'tsdown.config.ts', 'scripts/bundled-licences.ts', 'scripts/report-styles.ts'],
  () => {
    log('Building the command line and the SDK…')
    run(process.execPath, ['scripts/setup/bundle.mjs'])
  },
)

const PAGE_SOURCES = [...SHARED_SOURCES, 'next.config.ts', 'postcss.config.mjs']

/** `lib/server/compressed-chunks.ts` sends these. */
function compressChunks() {
  const directory = inCheckout('.next', 'static', 'chunks')
  for (const name of readdirSync(directory).filter((each) => /\.(js|css)$/.test(each)))
    writeFileSync(join(directory, `${name}.gz`), gzipSync(readFileSync(join(directory, name)), { level: 9 }))
}

export const buildPages = buildStep('.next', PAGE_SOURCES, () => {
  log('Building the pages…')
  runTool('next', ['build'], { NODE_ENV: 'production', NEXT_TELEMETRY_DISABLED: '1' })
  // Next.js reaches such packages through links, which `npm pack` drops: they would work only in the checkout.
  const externals = inCheckout('.next', 'node_modules')
  if (existsSync(externals)) {
    throw new SetupError(`The pages import packages that Next.js does not bundle: ${readdirSync(externals)}`)
  }
  compressChunks()
})
