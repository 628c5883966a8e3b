import { Check } from 'lucide-react'
import type { ReactNode } from 'react'
import { useViewer } from '@/components/shell/viewer'
import { Button } from '@/components/ui/button'
import { PageHeader } from '@/components/ui/page-header'
import { ProgressBar } from '@/components/ui/progress-bar'
import { formatCount } from '@/lib/values/format'
import { KeyHint } from './key-hint'

interface GradingHeaderProps {
  title: string
  progress: { graded: number; remaining: number } | null
  note: { text: string; isSaved?: boolean } | null
  reviewer: string
  onRename: () => void
  onCorrect: () => void
  onListKeys: () => void
}

export function GradingHeader({ title, progress, note, reviewer, ...on }: GradingHeaderProps): ReactNode {
  const { person } = useViewer()
  const total = progress ? progress.graded + progress.remaining : 0
  return (
    <PageHeader
      trail={[{ label: 'Reviews', href: '/reviews' }]}
      title={title}
      status={
        <>
          {progress && total > 0 && (
            <span className="flex items-center gap-2 text-muted tabular-nums">
              <ProgressBar label="Graded" done={progress.graded} total={total} />
              {formatCount(progress.graded)} of {formatCount(total)} graded
            </span>
          )}
          <p role="status" className="flex items-center gap-1.5 text-muted">
            {note?.isSaved && <Check className="size-3.5 text-good" />}
            {note?.text}
          </p>
        </>
      }
      actions={
        <>
          <Button variant="quiet" aria-keyshortcuts="u" onClick={on.onCorrect}>
            Correct last <KeyHint>u</KeyHint>
          </Button>
          <Button variant="quiet" aria-keyshortcuts="?" onClick={on.onListKeys} className="max-sm:hidden">
            Keys <KeyHint>?</KeyHint>
          </Button>
          {!person && (
            <Button variant="quiet" title="Change your name" onClick={on.onRename}>
              <span className="max-w-24 truncate sm:max-w-52">
                <span className="max-sm:sr-only">Grading as</span> {reviewer}
              </span>
            </Button>
          )}
        </>
      }
    />
  )
}
