import Image from 'next/image'
import type { ReactNode } from 'react'
import { Content } from '@/components/content/content'
import type { Artifact } from '@/lib/domain/trial/artifact'
import type { ArtifactPreview } from '@/lib/page-api/answers'
import { formatBytes } from '@/lib/values/format'
import { isRaster } from '@/lib/viewing/raster'

const PREVIEW_LINES = 40

interface ArtifactContentProps {
  artifact: Artifact
  preview: ArtifactPreview
  url: string
}

/** HTML and SVG are shown as their source, because an Agent may have written them. */
export function ArtifactContent({
  artifact,
  preview: { text, is_cut },
  url,
}: ArtifactContentProps): ReactNode {
  if (isRaster(artifact.media_type)) {
    return (
      <Image
        src={url}
        alt={artifact.path}
        width={0}
        height={0}
        className="size-auto max-w-full rounded-md border"
      />
    )
  }
  if (text === null) return <p className="text-muted">This file is not text. Download it to open it.</p>
  return (
    <>
      <Content value={text} as="terminal" lines={PREVIEW_LINES} />
      {is_cut && (
        <p className="mt-1.5 text-xs text-muted">
          This is only the start. Download the file for all {formatBytes(artifact.size)}.
        </p>
      )}
    </>
  )
}
