import { ChevronRight } from 'lucide-react'
import { Fragment, type ReactNode } from 'react'
import { Link } from './link'

interface PageHeaderProps {
  /** The pages above this one. */
  trail?: { label: string; href: string }[]
  title: string
  /** Beside the title: a badge, a score. */
  status?: ReactNode
  actions?: ReactNode
}

/** Stays under the top bar while the page scrolls, so that status and score stay in sight. A phone has no room for that. */
export function PageHeader({ trail = [], title, status, actions }: PageHeaderProps): ReactNode {
  return (
    <header
      data-page-header
      className="top-12 z-20 -mx-4 -mt-3 mb-2 flex min-h-14 flex-wrap items-center gap-x-3 gap-y-1.5 bg-page px-4 py-2 sm:sticky sm:-mx-6 sm:px-6"
    >
      <div className="flex max-w-full min-w-0 items-center gap-1.5 text-lg tracking-tight">
        {trail.map(({ label, href }) => (
          <Fragment key={href}>
            <Link href={href} className="max-w-28 shrink-0 truncate text-muted hover:text-ink sm:max-w-64">
              {label}
            </Link>
            <ChevronRight className="size-4 shrink-0 text-muted" />
          </Fragment>
        ))}
        <h1 className="max-w-xl truncate font-semibold" title={title}>
          {title}
        </h1>
      </div>
      {status}
      {actions && <div className="ml-auto flex flex-wrap items-center gap-2">{actions}</div>}
    </header>
  )
}
