import clsx from 'clsx'
import { ChevronRight, Download } from 'lucide-react'
import type { ReactNode } from 'react'
import { ShortId } from '@/components/ui/copyable'
import type { Artifact, ArtifactRole } from '@/lib/domain/trial/artifact'
import { formatBytes } from '@/lib/values/format'

const ROLE_LABELS: Record<ArtifactRole, string> = {
  episode: 'Episode records',
  trajectory: 'Trajectory',
  evidence: 'Given to the Verifiers',
  output: 'Output',
  log: 'Log',
  original: 'Imported original',
}

/** A link may name a file far down the list. */
function bringIntoView(preview: HTMLElement | null): void {
  preview?.scrollIntoView({ block: 'nearest' })
}

interface ArtifactsProps {
  artifacts: Artifact[]
  urlOf: (path: string) => string
  /** The path of the one whose preview is showing. */
  open: string | null
  onOpen: (path: string | null) => void
  preview: (artifact: Artifact) => ReactNode
}

export function Artifacts({ artifacts, urlOf, open, onOpen, preview }: ArtifactsProps): ReactNode {
  return (
    <ul aria-label="Artifacts" className="divide-y">
      {artifacts.map((artifact) => {
        const { path, role, size, sha256 } = artifact
        const isOpen = path === open
        return (
          <li key={path}>
            <div className="flex items-center gap-x-4 px-4 py-1 hover:bg-sunken/60">
              <button
                type="button"
                aria-expanded={isOpen}
                onClick={() => onOpen(isOpen ? null : path)}
                className="flex min-h-7 flex-1 items-center gap-1.5 text-left wrap-anywhere hover:text-accent"
              >
                <ChevronRight className={clsx('size-3.5 shrink-0 text-muted', isOpen && 'rotate-90')} />
                {path}
              </button>
              <span className="whitespace-nowrap text-muted max-sm:hidden">{ROLE_LABELS[role]}</span>
              <span className="figure w-16">{formatBytes(size)}</span>
              <span className="max-sm:hidden">
                <ShortId id={sha256} />
              </span>
              <a
                href={urlOf(path)}
                download
                aria-label={`Download ${path}`}
                title="Download"
                className="p-1.5 text-muted hover:text-accent"
              >
                <Download className="size-3.5" />
              </a>
            </div>
            {isOpen && (
              <div ref={bringIntoView} className="scroll-mb-[50vh] px-4 pt-1 pb-3">
                {preview(artifact)}
              </div>
            )}
          </li>
        )
      })}
    </ul>
  )
}
