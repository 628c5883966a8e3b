import { respondToForm } from '../replies'

export function POST(request: Request): Promise<Response> {
  return respondToForm(request, (accounts) => accounts.signOut(request.headers))
}
