import { hostedProjectSchema } from '@/lib/domain/hosted/link'
import { defineRoute } from '../route'

export const projectRoutes = [
  defineRoute({
    method: 'GET',
    path: '/project',
    summary: 'Name the project that the caller is in',
    role: 'reviewer',
    reply: hostedProjectSchema,
    handle: async ({ access: { project } }) => ({ id: project.id, name: project.name }),
  }),
]
