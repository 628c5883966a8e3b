import { respondToForm, withCookies } from '../replies'

export function POST(request: Request): Promise<Response> {
  return respondToForm(request, async (accounts, form) =>
    withCookies(await accounts.signIn(request.headers, form)),
  )
}
