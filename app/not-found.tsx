import { SearchX } from 'lucide-react'
import type { ReactNode } from 'react'
import { ButtonLink } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'

export default function NotFound(): ReactNode {
  return (
    <EmptyState icon={SearchX} title="Nothing is stored at this address" level={1}>
      <p>The Job may have been deleted. Or the id is cut short, or belongs to another project or home.</p>
      <ButtonLink href="/jobs">See all Jobs</ButtonLink>
    </EmptyState>
  )
}
