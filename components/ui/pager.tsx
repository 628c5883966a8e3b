import { ChevronLeft, ChevronRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { formatCount } from '@/lib/domain/format'
import { Button } from './button'

interface PagerProps {
  /** From 1. */
  page: number
  pageSize: number
  total: number
  onPage: (page: number) => void
}

export function Pager({ page, pageSize, total, onPage }: PagerProps): ReactNode {
  const lastPage = Math.max(1, Math.ceil(total / pageSize))
  if (lastPage === 1 && page === 1) return null
  const shown = `${formatCount((page - 1) * pageSize + 1)}–${formatCount(Math.min(page * pageSize, total))}`
  return (
    <nav aria-label="Pages" className="flex items-center justify-end gap-1 border-t px-3 py-1.5">
      <span className="mr-2 text-muted tabular-nums">
        {page > lastPage ? 'Past the last' : shown} of {formatCount(total)}
      </span>
      <Button
        variant="quiet"
        aria-label="Previous page"
        disabled={page === 1}
        onClick={() => onPage(Math.min(page - 1, lastPage))}
      >
        <ChevronLeft className="size-4" />
      </Button>
      <Button
        variant="quiet"
        aria-label="Next page"
        disabled={page >= lastPage}
        onClick={() => onPage(page + 1)}
      >
        <ChevronRight className="size-4" />
      </Button>
    </nav>
  )
}
