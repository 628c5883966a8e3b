import { respondToForm } from '../replies'

export function POST(request: Request): Promise<Response> {
  return respondToForm(request, (accounts, form) => accounts.signIn(request.headers, form))
}
