import clsx from 'clsx'
import dynamic from 'next/dynamic'
import type { ReactNode } from 'react'
import { withoutTerminalCodes } from '@/lib/values/format'
import type { AnswerText } from '@/lib/viewing/answer-text'
import { toReadable } from '../content/text'

const TextDiff = dynamic(async () => (await import('../content/text-diff')).TextDiff)

const BLANK_LINES = /\n{2,}/g

function plain(text: string): string {
  return toReadable(withoutTerminalCodes(text))
}

/** What an answer adds is no better for being added, so it is not green as in a patch. */
export function Difference(props: { before: string; after: string; by?: 'words' }): ReactNode {
  return (
    <div className="**:[del]:bg-transparent **:[del]:text-muted **:[ins]:bg-warn/15 **:[ins]:text-ink **:[ins]:decoration-warn/60">
      <TextDiff {...props} />
    </div>
  )
}

interface AnswerLinesProps {
  text: AnswerText
  /** Marks how `text` differs from it. */
  against?: AnswerText | null
}

/** As many lines of an answer as `--lines` says. A long one has its start and its end. */
export function AnswerLines({ text: { start, end, form }, against }: AnswerLinesProps): ReactNode {
  // Only whole texts are compared, since what a gist leaves out would show as a difference.
  const isCut = form === 'gist' || against?.form === 'gist'
  return (
    <div
      dir="auto"
      className={clsx('min-w-0 grow wrap-anywhere', form === 'json' && 'font-mono text-xs/4.5 font-normal')}
    >
      {against && !isCut && against.start !== start ? (
        <Difference before={plain(against.start)} after={plain(start)} by="words" />
      ) : end === undefined ? (
        <div className="line-clamp-(--lines) whitespace-pre-line">
          {plain(start).replace(BLANK_LINES, '\n')}
        </div>
      ) : (
        <>
          <div className="line-clamp-1 text-muted">{plain(start)}</div>
          <div>… {plain(end)}</div>
        </>
      )}
      {against && isCut && (
        <div className="text-xs text-muted italic">Too long to mark. Open it for the difference.</div>
      )}
    </div>
  )
}
