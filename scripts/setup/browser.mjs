import { existsSync, readFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { log, run, runTool, SetupError } from './shell.mjs'

/** The headless shell comes first, since it draws no toolbar for each new window. */
const PROGRAM_NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome']

/**
 * The browser for the tests. Undefined leaves it to Playwright's own download.
 * @type {() => string | undefined}
 */
export function findChromium() {
  const folders = (process.env.PATH ?? '').split(delimiter)
  const onPath = PROGRAM_NAMES.flatMap((name) => folders.map((folder) => join(folder, name)))
  return process.env.CHROMIUM_PATH || onPath.find(existsSync)
}

/**
 * Ubuntu does not count: its package only points to a snap.
 * @type {() => boolean}
 */
function isRootOnDebian() {
  const release = '/etc/os-release'
  return process.getuid?.() === 0 && existsSync(release) && /^ID=debian$/m.test(readFileSync(release, 'utf8'))
}

/** @type {() => void} */
export function provideBrowser() {
  const found = findChromium()
  if (found && !existsSync(found)) throw new SetupError(`CHROMIUM_PATH names ${found}, which does not exist.`)
  if (found) return

  log('No Chromium is on PATH or in CHROMIUM_PATH, so the tests get one of their own…')
  if (isRootOnDebian()) {
    run('apt-get', ['update', '-qq'])
    run(
      'apt-get',
      ['install', '-qq', '--no-install-recommends', 'chromium-headless-shell', 'fonts-dejavu-core'],
      {
        DEBIAN_FRONTEND: 'noninteractive',
      },
    )
  } else {
    runTool('playwright', ['install', '--only-shell', 'chromium'])
  }
}
