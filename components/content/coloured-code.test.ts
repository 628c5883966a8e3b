import { createElement } from 'react'
import { renderToStaticMarkup } from 'react-dom/server'
import { expect, test } from 'vitest'
import { ColouredCode } from './coloured-code'

const draw = (text: string, language: string) =>
  renderToStaticMarkup(createElement(ColouredCode, { text, language }))

test('coloured code stays text', () => {
  expect(draw('x = "<img>"', 'python')).toBe('x = <span class="hljs-string">&quot;&lt;img&gt;&quot;</span>')
})

test('code that nests thousands deep is drawn without colours', () => {
  const text = '`${'.repeat(4_000)
  expect(draw(text, 'javascript')).toBe(text)
})
