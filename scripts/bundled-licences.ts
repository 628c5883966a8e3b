import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Rolldown } from 'tsdown'

const PACKAGE_FOLDER = /^\/.*\/node_modules\/((?:@[^/]+\/)?[^/]+)/

/** Where a package has no licence file, its README has the terms. */
function termsIn(folder: string): string {
  const names = readdirSync(folder)
  const file = names.find((name) => /^licen[cs]e/i.test(name)) ?? 'README.md'
  return readFileSync(join(folder, file), 'utf8')
}

/** Ships the licence of each package whose code is copied into the build. */
export const bundledLicences: Rolldown.Plugin = {
  name: 'bundled-licences',
  generateBundle() {
    const matches = [...this.getModuleIds()].map((id) => PACKAGE_FOLDER.exec(id))
    const packages = new Map(matches.flatMap((match) => (match ? [[match[0], match[1]] as const] : [])))
    const notices = [...packages].map(([folder, name]) => `## ${name}\n\n${termsIn(folder)}`)
    this.emitFile({ type: 'asset', fileName: 'LICENSES.md', source: notices.sort().join('\n\n') })
  },
}
