import { useMutation } from '@tanstack/react-query'
import {
  Archive,
  ArchiveRestore,
  CircleStop,
  Ellipsis,
  ListChecks,
  type LucideIcon,
  Pencil,
  Play,
  RefreshCcwDot,
  RotateCw,
  Tags,
  Trash2,
} from 'lucide-react'
import { type ReactNode, useId, useState } from 'react'
import type { JobChange, JobSummary } from '@/lib/page-api/answers'
import { commandsFor, RUN_COMMANDS, type RunCommand } from '../launch/run-commands'
import { Button } from '../ui/button'
import { Menu } from '../ui/menu'
import { useIsServerPaint } from '../ui/use-is-server-paint'
import { DeleteDialog, RenameDialog } from './job-dialogs'
import { TagsDialog } from './tags-dialog'

const RUN_ICONS = {
  cancel: CircleStop,
  retry: RefreshCcwDot,
  resume: Play,
  rerun: RotateCw,
  rescore: ListChecks,
}

interface JobActionsProps {
  job: JobSummary
  onRun: (command: RunCommand) => void
  onEdit: (change: JobChange, signal?: AbortSignal) => Promise<void>
  onDelete: (signal: AbortSignal) => Promise<void>
}

export function JobActions({ job, onRun, onEdit, onDelete }: JobActionsProps): ReactNode {
  const menuId = useId()
  // The items need the script anyway, and would be most of the work of drawing a list of Jobs on the server.
  const isServerPaint = useIsServerPaint()
  const [dialog, setDialog] = useState<'rename' | 'tags' | 'delete' | null>(null)
  const archiving = useMutation({ mutationFn: (archived: boolean) => onEdit({ archived }) })
  const label = `Actions for ${job.name}`
  const shared = { job, onClose: () => setDialog(null) }
  const toggleArchived = (): void => archiving.mutate(!job.archived)

  const item = (Icon: LucideIcon, text: string, onClick: () => void): ReactNode => (
    <button
      key={text}
      type="button"
      popoverTarget={menuId}
      popoverTargetAction="hide"
      onClick={onClick}
      className="flex h-8 w-full items-center gap-2 rounded-md px-2.5 last:text-bad hover:bg-sunken"
    >
      <Icon className="size-3.5 opacity-70" /> {text}
    </button>
  )

  return (
    <>
      <Button variant="quiet" aria-label={label} popoverTarget={menuId}>
        <Ellipsis className="size-4" />
      </Button>
      <Menu id={menuId} label={label} className="w-44">
        {!isServerPaint && (
          <>
            {commandsFor(job).map((each) =>
              item(RUN_ICONS[each], RUN_COMMANDS[each].label, () => onRun(each)),
            )}
            <hr className="my-1 first:hidden" />
            {item(Pencil, 'Rename', () => setDialog('rename'))}
            {item(Tags, 'Edit tags', () => setDialog('tags'))}
            {job.archived
              ? item(ArchiveRestore, 'Unarchive', toggleArchived)
              : item(Archive, 'Archive', toggleArchived)}
            {item(Trash2, 'Delete', () => setDialog('delete'))}
          </>
        )}
      </Menu>
      {archiving.error && (
        <span role="alert" className="block min-w-32 text-xs text-bad">
          {archiving.error.message}
        </span>
      )}
      {dialog === 'rename' && <RenameDialog {...shared} onSave={onEdit} />}
      {dialog === 'tags' && <TagsDialog {...shared} onSave={onEdit} />}
      {dialog === 'delete' && <DeleteDialog {...shared} onDelete={onDelete} />}
    </>
  )
}
