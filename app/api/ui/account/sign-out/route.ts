import { respondToForm, withCookies } from '../replies'

export function POST(request: Request): Promise<Response> {
  return respondToForm(request, async (accounts) => withCookies(await accounts.signOut(request.headers)))
}
