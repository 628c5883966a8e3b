import { usePathname } from 'next/navigation'
import type { ReactNode } from 'react'
import { Link } from '@/components/ui/link'
import { Notice } from '@/components/ui/notice'
import { useUploads } from './use-uploads'

/** An import can fail after one has gone on to another page. The Jobs page lists them itself. */
export function FailedUploadsNotice(): ReactNode {
  const failed = useUploads().uploads.filter(({ error }) => error)
  if (usePathname() === '/jobs' || !failed[0]) return null
  return (
    <div className="mb-6">
      <Notice tone="warning">
        Check the import of {failed.length === 1 ? failed[0].name : `${failed.length} files`}, which did not
        finish.{' '}
        <Link href="/jobs" className="link">
          See why
        </Link>
      </Notice>
    </div>
  )
}
