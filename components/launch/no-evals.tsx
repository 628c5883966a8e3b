import { FolderCode } from 'lucide-react'
import type { ReactNode } from 'react'
import { Command } from '../ui/copyable'
import { EmptyState } from '../ui/empty-state'

export const SERVE_EVALS_COMMAND = 'npx trialbook serve --evals DIR'

export function NoEvals({ hasDirectory }: { hasDirectory: boolean }): ReactNode {
  if (hasDirectory) {
    return (
      <EmptyState icon={FolderCode} title="The server’s directory has no evals">
        <p>
          An eval&rsquo;s name ends in <code>.eval.ts</code> or <code>.eval.js</code>. To write one that is
          ready to run, use this in that directory, and reload the page.
        </p>
        <Command>npx trialbook init</Command>
      </EmptyState>
    )
  }
  return (
    <EmptyState icon={FolderCode} title="This server runs no evals">
      <p>Start a Job from your terminal:</p>
      <Command>npx trialbook run FILE</Command>
      <p>Or give the server a directory of evals, and start them on this page:</p>
      <Command>{SERVE_EVALS_COMMAND}</Command>
    </EmptyState>
  )
}
