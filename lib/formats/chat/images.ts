import type { ImportedArtifact } from '../import/execution-steps'

const DATA_URL = /^data:image\/(png|jpe?g|gif|webp);base64,/i

/** Turns the images within a transcript into artifacts. */
export class InlineImages {
  readonly artifacts: ImportedArtifact[] = []

  /** The part that stands for the image. Any URL but a data URL stays text, and is never fetched. */
  partFor(url: string): object {
    const [prefix, type] = DATA_URL.exec(url) ?? []
    if (!prefix || !type) {
      const named = url === '' || url.startsWith('data:') ? 'An image' : `The image ${url}`
      return { type: 'text', text: `[${named} is not shown.]` }
    }
    const extension = type.toLowerCase().replace('jpg', 'jpeg')
    const path = `images/${this.artifacts.length + 1}.${extension}`
    const content = Buffer.from(url.slice(prefix.length), 'base64')
    this.artifacts.push({ path, role: 'output', media_type: `image/${extension}`, content })
    return { type: 'image', artifact: path }
  }
}
