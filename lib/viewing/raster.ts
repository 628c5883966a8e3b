/** Only these images are drawn. An SVG is a document, which an Agent could make run code or fetch an address. */
const RASTER_KIND = /^(png|jpe?g|gif|webp)$/i
/** An attached file is drawn in these kinds too. */
const RARER_FILE = /\.(avif|bmp)$/i

/** For a file's name or a media type: both end in the kind. */
export function isRaster(nameOrType: string): boolean {
  return RARER_FILE.test(nameOrType) || RASTER_KIND.test(/(?:^image\/|\.)(\w+)$/.exec(nameOrType)?.[1] ?? '')
}

/** For a page, which hands the address to the browser as it is. */
export function isSoundInlineRaster(url: string): boolean {
  return /^[\w+/=]+$/.test(readInlineRaster(url)?.base64 ?? '')
}

/** Null unless the address is itself a raster image. */
export function readInlineRaster(url: string): { kind: string; base64: string } | null {
  const [prefix, kind] = /^data:image\/(\w+);base64,/i.exec(url) ?? []
  if (!prefix || !kind || !RASTER_KIND.test(kind)) return null
  return { kind: kind.toLowerCase().replace('jpg', 'jpeg'), base64: url.slice(prefix.length) }
}
