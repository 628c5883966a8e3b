import { authorize, identify } from '@/app/_lib/authorize'
import { respondToAnyone } from '@/app/_lib/respond'
import { answerApi } from '@/lib/api/answer'

/** The routes are declared in `lib/api/routes`, each with the role that it needs. */
function answer(request: Request): Promise<Response> {
  return respondToAnyone(() => answerApi(request, authorize, identify))
}

export { answer as GET, answer as POST }
