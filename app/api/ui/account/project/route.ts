import type { NextRequest } from 'next/server'
import { localPath } from '@/app/_lib/addresses'
import { authorize } from '@/app/_lib/authorize'
import { respondToAnyone } from '@/app/_lib/respond'
import { projectCookie } from '@/components/shell/project-cookie'

/** Moves this browser into a project, and on to a page there. */
export function GET({ nextUrl: { searchParams } }: NextRequest): Promise<Response> {
  const location = localPath(searchParams.get('next'))
  return respondToAnyone(() =>
    authorize(
      async ({ projectId }) =>
        new Response(null, { status: 303, headers: { location, 'set-cookie': projectCookie(projectId) } }),
      'reviewer',
      { required: searchParams.get('id') },
    ),
  )
}
