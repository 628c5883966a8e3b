'use client'

import { usePathname, useSearchParams } from 'next/navigation'
import { type ReactNode, useState } from 'react'
import { useRead } from '@/app/_lib/use-read'
import { blindTimelineReads } from '@/app/trials/timeline-reads'
import { GradingHeader } from '@/components/review/grading-header'
import { KeyHint } from '@/components/review/key-hint'
import { KeysDialog } from '@/components/review/keys-dialog'
import { UnsavedNotice } from '@/components/review/unsaved-notice'
import { usePageKeys } from '@/components/review/use-page-keys'
import { Button } from '@/components/ui/button'
import { pageOf } from '@/lib/domain/viewing/timeline'
import type { Grading } from '@/lib/page-api/answers'
import { draftKey, readDraft, writeDraft } from './_session/drafts'
import { postRelease } from './_session/requests'
import { heldSlots, refusalOf, sheetKey, shownSheet, slotKey } from './_session/session'
import { useSession } from './_session/use-session'
import { type Address, readAddress } from './address'
import { GradingSheet } from './grading-sheet'
import { RenameDialog } from './name-prompts'
import { NoSheet } from './no-sheet'

function useRecordsAhead(next: Grading | null): void {
  const first = next?.record_count
    ? blindTimelineReads(next.trial_id).records(pageOf(1, next.record_count))
    : null
  useRead(first, { isFixed: true, showsRefusal: true })
}

function feedbackDrafted(reviewer: string, { wanted }: Address): string | undefined {
  if (!wanted?.verifier_name) return undefined
  return readDraft(draftKey(reviewer, slotKey({ ...wanted, verifier_name: wanted.verifier_name })))?.feedback
}

export function GradingClient({ reviewer }: { reviewer: string }): ReactNode {
  // Read once, and not from the page's props: the address follows the grading without a navigation.
  const [address] = useState(readAddress(usePathname(), useSearchParams().toString()))
  const { session, turn, submit, correct } = useSession(reviewer, address)
  const [dialog, setDialog] = useState<'keys' | 'name' | null>(null)
  useRecordsAhead(session.next)

  const sheet = shownSheet(session)
  const key = sheet && sheetKey(sheet)
  const [unsaved, ...moreUnsaved] = session.unsaved.filter((held) => sheetKey(held.sheet) !== key)
  const returnToUnsaved = (): void => unsaved && turn({ type: 'set_aside', sheet: unsaved.sheet })
  const pass = (): void => turn({ type: 'passed' })

  const actions = new Map([
    ['?', () => setDialog('keys')],
    ['u', () => void correct(null)],
    ['r', returnToUnsaved],
  ])
  usePageKeys((event) => actions.get(event.key))

  async function handOver(name: string): Promise<void> {
    const open = [sheet, ...session.unsaved.map((held) => held.sheet)].filter((each) => each !== null)
    for (const each of open.map(sheetKey))
      writeDraft(draftKey(name, each), readDraft(draftKey(reviewer, each)))
    await postRelease(heldSlots(session))
  }

  return (
    <>
      <GradingHeader
        title={sheet?.grading.task.name ?? 'Grading'}
        progress={session.progress}
        note={session.note}
        reviewer={reviewer}
        onRename={() => setDialog('name')}
        onCorrect={() => void correct(null)}
        onListKeys={() => setDialog('keys')}
      />
      {sheet ? (
        <GradingSheet
          key={key}
          sheet={sheet}
          reviewer={reviewer}
          refusal={refusalOf(session, sheet)}
          isAside={session.aside !== null}
          onSubmit={(grade) => submit(sheet, grade)}
          onPass={pass}
        />
      ) : (
        <NoSheet
          session={session}
          feedback={session.lost ? feedbackDrafted(reviewer, address) : undefined}
          onNext={pass}
        />
      )}
      {unsaved && (
        <UnsavedNotice
          task={unsaved.sheet.grading.task.name}
          message={unsaved.refusal.message}
          others={moreUnsaved.length}
        >
          <Button aria-keyshortcuts="r" onClick={returnToUnsaved}>
            Return to it <KeyHint>r</KeyHint>
          </Button>
        </UnsavedNotice>
      )}
      {dialog === 'keys' && <KeysDialog onClose={() => setDialog(null)} />}
      {dialog === 'name' && (
        <RenameDialog reviewer={reviewer} before={handOver} onClose={() => setDialog(null)} />
      )}
    </>
  )
}
