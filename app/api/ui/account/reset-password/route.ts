import { respondToFormOnce } from '../replies'

export function POST(request: Request): Promise<Response> {
  return respondToFormOnce(request, async (accounts, form) => {
    await accounts.resetPassword(form)
    return accounts.signOut(request.headers)
  })
}
