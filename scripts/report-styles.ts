import { readFileSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import tailwind from '@tailwindcss/postcss'
import postcss from 'postcss'
import type { Rolldown } from 'tsdown'

const SOURCE = 'app/_report/report.css'
const LATIN_FONT = /url\(["']?([^)"']*inter-latin-wght[^)"']*)["']?\)/

/** Each report carries the font, so it gets only the Latin letters. The reader's own fonts draw the rest. */
const inlineFont: postcss.Plugin = {
  postcssPlugin: 'inline-font',
  OnceExit(root) {
    root.walkAtRules('font-face', (face) =>
      face.walkDecls('src', (source) => {
        const file = LATIN_FONT.exec(source.value)?.[1]
        if (!file) return void face.remove()
        source.value = `url(data:font/woff2;base64,${readFileSync(resolve(dirname(SOURCE), file), 'base64')})`
      }),
    )
  },
}

/** Builds the pages' CSS into one file that names no other. */
export const reportStyles: Rolldown.Plugin = {
  name: 'report-styles',
  async generateBundle() {
    const processor = postcss(tailwind({ optimize: true }), inlineFont)
    const { css } = await processor.process(readFileSync(SOURCE), { from: SOURCE })
    this.emitFile({ type: 'asset', fileName: 'report.css', source: css })
  },
}
