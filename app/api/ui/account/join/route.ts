import { projectCookie } from '@/components/shell/project-cookie'
import { respondToForm, withCookies } from '../replies'

export function POST(request: Request): Promise<Response> {
  return respondToForm(request, async (accounts, { code = '', ...form }) => {
    const { projectId, cookies } = await accounts.join(request.headers, code, form)
    return withCookies([...cookies, projectCookie(projectId)])
  })
}
