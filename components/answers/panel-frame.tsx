import { ChevronDown, ChevronLeft, ChevronRight, ChevronUp, Maximize2, X } from 'lucide-react'
import type { ReactNode, Ref } from 'react'
import type { ListMove } from '@/lib/viewing/list-steps'
import { Button, ButtonLink } from '../ui/button'

const MOVES = [
  { move: 'up', label: 'Row above', key: 'k', Icon: ChevronUp },
  { move: 'down', label: 'Row below', key: 'j', Icon: ChevronDown },
  { move: 'left', label: 'Previous in the row', key: 'h', Icon: ChevronLeft },
  { move: 'right', label: 'Next in the row', key: 'l', Icon: ChevronRight },
] as const

interface PanelFrameProps {
  ref: Ref<HTMLElement>
  /** Of the Trial's own page. */
  href: string
  /** Where the Trial's row stands in the list, such as "3 of 60". */
  place: string | null
  hasColumns: boolean
  /** Undefined where the list ends that way. */
  actionOf: (move: ListMove) => (() => void) | undefined
  onClose: () => void
  children: ReactNode
}

export function PanelFrame({
  ref,
  href,
  place,
  hasColumns,
  actionOf,
  onClose,
  children,
}: PanelFrameProps): ReactNode {
  return (
    <aside
      ref={ref}
      aria-label="Trial"
      tabIndex={0}
      className="fixed top-12 right-0 bottom-0 z-25 m-0! w-full overflow-y-auto overscroll-contain border-l border-line-strong bg-page shadow-xl outline-none lg:w-(--panel)"
    >
      <nav
        aria-label="Step through the list"
        className="sticky top-0 z-20 flex h-11 items-center border-b bg-surface px-2"
      >
        {MOVES.slice(0, hasColumns ? 4 : 2).map(({ move, label, key, Icon }) => (
          <Button
            key={move}
            variant="quiet"
            aria-label={label}
            aria-keyshortcuts={key}
            title={`${label} (${key})`}
            disabled={!actionOf(move)}
            onClick={actionOf(move)}
          >
            <Icon className="size-4" />
            <kbd className="-ml-0.5 font-sans text-xs font-normal max-lg:hidden">{key}</kbd>
          </Button>
        ))}
        <span className="ml-2 truncate text-muted tabular-nums">{place ?? 'Not among the rows shown'}</span>
        <ButtonLink
          variant="quiet"
          href={href}
          title="Open the Trial's page (o)"
          aria-keyshortcuts="o"
          className="ml-auto"
        >
          <Maximize2 className="size-3.5" /> Open page
        </ButtonLink>
        <Button
          variant="quiet"
          aria-label="Close"
          title="Close (Esc)"
          aria-keyshortcuts="Escape"
          onClick={onClose}
        >
          <X className="size-4" />
        </Button>
      </nav>
      {children}
    </aside>
  )
}
