import { projectCookie } from '@/components/shell/preference-cookie'
import { respondToFormOnce } from '../replies'

export function POST(request: Request): Promise<Response> {
  return respondToFormOnce(request, async (accounts, { code = '', ...form }) => {
    const { projectId, cookies } = await accounts.join(request.headers, code, form)
    return [...cookies, projectCookie(projectId)]
  })
}
