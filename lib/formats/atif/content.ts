import { posix } from 'node:path'
import { z } from 'zod'
import { artifactPathSchema } from '@/lib/domain/trial/artifact'
import type { SourceFolder } from '../files/source-folder'

const mediaPartSchema = z.object({ type: z.enum(['image', 'audio']), source: z.object({ path: z.string() }) })

/** Where a path written in `from` leads, or null unless that is a file of the folder. No URL is ever fetched. */
export function resolveReference(folder: SourceFolder, from: string, reference: string): string | null {
  const path = posix.join(posix.dirname(from), reference)
  const isInside = !posix.isAbsolute(reference) && artifactPathSchema.safeParse(path).success
  return isInside && folder.find(path) ? path : null
}

/** A message or result, with each image or sound named by its path among the artifacts. */
export function toContent(
  content: unknown,
  findMedia: ((reference: string) => string | null) | null,
): unknown {
  if (!Array.isArray(content) || !findMedia) return content ?? null
  return content.map((part: unknown) => {
    const media = mediaPartSchema.safeParse(part).data
    if (!media) return part
    const artifact = findMedia(media.source.path)
    if (artifact) return { type: media.type, artifact }
    return { type: 'text', text: `[The ${media.type} ${media.source.path} is not in the imported folder.]` }
  })
}
