'use client'

import clsx from 'clsx'
import { FileText, Paperclip } from 'lucide-react'
import { createContext, type ReactNode, use, useState } from 'react'
import type { StoredMedia } from '@/lib/domain/trial/content-parts'
import { isRaster } from '@/lib/viewing/raster'

/** Gives the address of an artifact of the execution that is being read. */
export const ArtifactUrl = createContext<((path: string) => string | undefined) | null>(null)

/** An image in the server's HTML can fail before anything listens. Asked for again, it fails again. */
function repeatEarlyFailure(image: HTMLImageElement | null): void {
  if (image?.complete && image.naturalWidth === 0) image.setAttribute('src', image.src)
}

/** The frame has its height before the image has loaded, so that nothing moves when it does. */
export function Picture({ src, name }: { src: string; name: string }): ReactNode {
  const [isLarge, setIsLarge] = useState(false)
  const [failed, setFailed] = useState(false)
  return (
    <button
      type="button"
      aria-pressed={isLarge}
      disabled={failed}
      title={isLarge ? 'Shrink' : 'Enlarge'}
      onClick={() => setIsLarge(!isLarge)}
      className={clsx(
        'grid place-items-center overflow-hidden rounded-md border bg-sunken text-xs text-muted',
        isLarge ? 'min-h-52 w-full enabled:cursor-zoom-out' : 'h-52 w-84 max-w-full enabled:cursor-zoom-in',
      )}
    >
      {failed ? (
        'This image is missing or cannot be drawn.'
      ) : (
        // eslint-disable-next-line @next/next/no-img-element -- its size is unknown, and it is evidence: never re-encoded
        <img
          ref={repeatEarlyFailure}
          src={src}
          alt={name}
          loading="lazy"
          onError={() => setFailed(true)}
          className={clsx(!isLarge && 'max-h-51')}
        />
      )}
    </button>
  )
}

/** Artifacts are served untyped, which a browser draws if the bytes are a raster image and never if they are SVG. */
export function Attachment({ media }: { media: StoredMedia }): ReactNode {
  const { type, artifact: path, filename } = media
  const url = use(ArtifactUrl)?.(path)
  if (path.endsWith('.pdf')) {
    return (
      <a
        href={url}
        download
        className="flex w-fit items-center gap-2 rounded-md border bg-sunken px-3 py-2 wrap-anywhere [[href]]:hover:text-accent"
      >
        <FileText className="size-4 shrink-0 text-muted" /> {filename ?? path}
        <span className="shrink-0 text-xs text-muted">{url ? 'Download PDF' : 'PDF'}</span>
      </a>
    )
  }
  return (
    <div className="space-y-0.5">
      {url && type === 'image' && isRaster(path) && <Picture src={url} name={`Image ${path}`} />}
      <a
        href={url}
        download
        className="flex min-h-6 w-fit items-center gap-1 text-xs wrap-anywhere text-muted [[href]]:hover:text-accent"
      >
        <Paperclip className="size-3 shrink-0" /> {filename ?? path}
      </a>
    </div>
  )
}

/** Loading it would tell another server who reads the page. */
export function RemoteImage({ url }: { url: string }): ReactNode {
  return (
    <p className="rounded-md border bg-sunken px-3 py-2 text-xs wrap-anywhere text-muted">
      An image at <span className="text-ink">{url}</span>, which is not loaded here.
    </p>
  )
}
