import { existsSync, readFileSync } from 'node:fs'
import { inCheckout, log, run } from './shell.mjs'

/** @type {(file: string) => Record<string, { version?: string, optional?: boolean }>} */
function packagesIn(file) {
  return existsSync(inCheckout(file)) ? JSON.parse(readFileSync(inCheckout(file), 'utf8')).packages : {}
}

/** @type {import('./shell.mjs').Step} */
export const install = {
  // npm writes its own record last, so this also sees a plain `npm install`, and one that was interrupted.
  isDone() {
    const installed = packagesIn('node_modules/.package-lock.json')
    return Object.entries(packagesIn('package-lock.json')).every(
      ([path, wanted]) => path === '' || wanted.optional || installed[path]?.version === wanted.version,
    )
  },
  run() {
    log('Installing the dependencies…')
    // An npm command that led here hands its flags down, and these two would leave us with nothing installed.
    const inherited = ['--global=false', '--dry-run=false']
    run('npm', [
      'ci',
      '--ignore-scripts',
      '--include=dev',
      '--no-audit',
      '--no-fund',
      '--loglevel=error',
      ...inherited,
    ])
  },
}
