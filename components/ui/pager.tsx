import { ChevronLeft, ChevronRight } from 'lucide-react'
import { type ReactNode, useEffect, useEffectEvent } from 'react'
import { formatCount } from '@/lib/values/format'
import { Button } from './button'

interface PagerProps {
  /** From 1. */
  page: number
  pageSize: number
  total: number
  /** How many are shown. Give it wherever `page` can outlive its rows, and the last page then takes its place. */
  rows?: number
  onPage: (page: number, options?: { history: 'replace' }) => void
}

export function Pager({ page, pageSize, total, rows, onPage }: PagerProps): ReactNode {
  const lastPage = Math.max(1, Math.ceil(total / pageSize))
  // While rows are shown, `total` may still be that of the filter before.
  const isPastEnd = page > lastPage && rows === 0 && total > 0
  const goToLast = useEffectEvent(() => onPage(lastPage, { history: 'replace' }))
  useEffect(() => {
    if (isPastEnd) goToLast()
  }, [isPastEnd, lastPage])
  if (lastPage === 1 || page > lastPage) return null
  const shown = `${formatCount((page - 1) * pageSize + 1)}–${formatCount(Math.min(page * pageSize, total))}`
  return (
    <nav aria-label="Pages" className="flex items-center justify-end gap-1 border-t px-3 py-1.5">
      <span className="mr-2 text-muted tabular-nums">
        {shown} of {formatCount(total)}
      </span>
      <Button
        variant="quiet"
        aria-label="Previous page"
        disabled={page === 1}
        onClick={() => onPage(page - 1)}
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
