import { expect, test } from 'vitest'
import { isRaster, isSoundInlineRaster, readInlineRaster } from './raster'

test('a name and a media type agree on what is drawn', () => {
  expect(['shots/1.PNG', 'a.jpg', 'image/jpeg', 'image/webp'].filter(isRaster)).toHaveLength(4)
  expect(['a.svg', 'image/svg+xml', 'png', 'text/png', 'a.png.html'].filter(isRaster)).toEqual([])
})

test('only an address that holds a raster image is read', () => {
  expect(readInlineRaster('data:image/JPG;base64,AA==')).toEqual({ kind: 'jpeg', base64: 'AA==' })
  expect(readInlineRaster('data:image/svg+xml;base64,AA==')).toBeNull()
  expect(readInlineRaster('https://example.com/a.png')).toBeNull()
})

test('an attached AVIF or BMP file is drawn', () => {
  expect(['a.avif', 'a.BMP'].map(isRaster)).toEqual([true, true])
})

test('a page draws an inline image only when the rest of its address is base64', () => {
  const sound = ['AA==', '', 'AA==… cut'].map((rest) => isSoundInlineRaster(`data:image/png;base64,${rest}`))
  expect(sound).toEqual([true, false, false])
})
