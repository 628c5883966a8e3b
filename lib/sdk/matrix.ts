import type { Agent, Agents, Matrix } from '@/lib/contracts/agent'
import { assertMatrix } from '@/lib/runner/load/eval-schema'
import { agentsOfMatrix } from '@/lib/runner/load/matrix'
import type { InferredLate } from './inferred-late'

/** An Agent for each prompt on each model, named `PROMPT/MODEL`. */
export const matrix = ((options: Matrix): Agent[] => {
  assertMatrix(options)
  return agentsOfMatrix(options)
}) as unknown as InferredLate &
  (<Input, Shared, Observation = Input>(
    options: Matrix<NoInfer<Observation>, NoInfer<Shared>>,
  ) => Agents<Input, Observation, Shared>)
