import { fieldsOf, toText } from '@/lib/values/json'
import { readInlineRaster } from '@/lib/viewing/raster'
import type { ImportedArtifact } from '../import/execution-steps'

/** Turns the images within a transcript into artifacts. */
export class InlineImages {
  readonly artifacts: ImportedArtifact[] = []

  /** Content in OpenAI's chat shape, with each image named by its artifact. */
  takeFrom(content: unknown): unknown {
    if (!Array.isArray(content)) return content
    return content.map((part: unknown) => {
      const { type, image_url } = fieldsOf(part)
      return type === 'image_url' ? this.partFor(toText(fieldsOf(image_url).url)) : part
    })
  }

  /** The part that stands for the image. Any URL but a data URL stays text, and is never fetched. */
  partFor(url: string): object {
    const image = readInlineRaster(url)
    if (!image) {
      const named = url === '' || url.startsWith('data:') ? 'An image' : `The image ${url}`
      return { type: 'text', text: `[${named} is not shown.]` }
    }
    const path = `images/${this.artifacts.length + 1}.${image.kind}`
    const content = Buffer.from(image.base64, 'base64')
    this.artifacts.push({ path, role: 'output', media_type: `image/${image.kind}`, content })
    return { type: 'image', artifact: path }
  }
}
