import { respondToFormOnce } from '../replies'

export function POST(request: Request): Promise<Response> {
  return respondToFormOnce(request, (accounts, form) => accounts.changePassword(request.headers, form))
}
