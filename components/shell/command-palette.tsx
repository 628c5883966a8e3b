import { keepPreviousData, queryOptions, useQuery, useQueryClient } from '@tanstack/react-query'
import clsx from 'clsx'
import { Search } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useEffect, useId, useState } from 'react'
import { useRouter } from '@/components/ui/link'
import type { Destinations } from '@/lib/page-api/answers'
import { MAX_QUERY_LENGTH } from '@/lib/viewing/search-query'
import { Dialog } from '../ui/dialog'
import { paletteEntries, type PaletteEntry } from './palette-entries'

const SHOWN_ID_LENGTH = 12
const ARROW_STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 }

interface CommandPaletteProps {
  find: (search: string) => Promise<Destinations>
  onClose: () => void
}

function EntryText({ entry: { icon: Icon, label, detail, id } }: { entry: PaletteEntry }): ReactNode {
  return (
    <>
      <Icon className="size-4 shrink-0 text-muted" />
      <span className="max-w-3/5 shrink-0 truncate font-medium">{label}</span>
      <span className="flex-1 truncate text-xs text-muted">{detail}</span>
      {id && <code className="text-xs text-muted max-sm:hidden">{id.slice(0, SHOWN_ID_LENGTH)}</code>}
    </>
  )
}

export function CommandPalette({ find, onClose }: CommandPaletteProps): ReactNode {
  const router = useRouter()
  const queryClient = useQueryClient()
  const listId = useId()
  const [search, setSearch] = useState('')
  const [active, setActive] = useState(0)
  const query = queryOptions({
    queryKey: ['destinations', search],
    queryFn: async () => paletteEntries(search, await find(search)),
    gcTime: 0,
  })
  const { data: entries = [], isError } = useQuery({ ...query, placeholderData: keepPreviousData })
  const activeId = entries[active] && `${listId}-${active}`

  useEffect(() => {
    if (activeId) document.getElementById(activeId)?.scrollIntoView({ block: 'nearest' })
  }, [activeId])

  function open(entry: PaletteEntry | undefined): void {
    if (!entry) return
    onClose()
    router.push(entry.href)
  }

  async function onKeyDown(event: KeyboardEvent): Promise<void> {
    const step = ARROW_STEPS[event.key]
    if (event.nativeEvent.isComposing || (!step && event.key !== 'Enter')) return
    event.preventDefault()
    if (step) return setActive((active + step + entries.length) % entries.length || 0)
    // After a paste, Enter comes before the answer does, and must not open a match of the earlier text.
    const answer = await queryClient.ensureQueryData(query).catch(() => [])
    open(answer[active])
  }

  return (
    <Dialog label="Command palette" onClose={onClose} className="max-w-xl">
      <div className="flex items-center gap-2.5 border-b px-4">
        <Search className="size-4 shrink-0 text-muted" />
        <input
          role="combobox"
          aria-label="Jump to"
          aria-expanded={entries.length > 0}
          aria-controls={listId}
          aria-activedescendant={activeId}
          autoComplete="off"
          spellCheck={false}
          maxLength={MAX_QUERY_LENGTH}
          placeholder="Jump to a Job, a Trial id or a page, or search for text"
          value={search}
          onChange={({ target }) => {
            setSearch(target.value)
            setActive(0)
          }}
          onKeyDown={onKeyDown}
          className="h-12 w-full text-base outline-none placeholder:text-muted"
        />
      </div>
      <ul
        id={listId}
        role="listbox"
        aria-label="Matches"
        className="max-h-[55vh] overflow-y-auto p-1.5 empty:hidden"
      >
        {entries.map((entry, index) => (
          <li
            key={entry.href}
            id={`${listId}-${index}`}
            role="option"
            aria-selected={index === active}
            onMouseMove={() => setActive(index)}
            onClick={() => open(entry)}
            className={clsx(
              'flex h-9 cursor-pointer items-center gap-2.5 rounded-md px-2.5',
              index === active && 'bg-accent-soft',
            )}
          >
            <EntryText entry={entry} />
          </li>
        ))}
      </ul>
      <p role="status" className="px-4 py-6 text-center text-muted empty:p-0">
        {isError && 'The search did not go through. Check that the server is running.'}
        {!isError && entries.length === 0 && 'Searching'}
      </p>
    </Dialog>
  )
}
