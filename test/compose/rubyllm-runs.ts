/** RubyLLM reports, composed from its published format. */

export function evaluation(status: string, value: unknown, rest = {}) {
  return {
    name: 'correctness',
    status,
    value,
    reason: null,
    minimum: null,
    model: 'judge-1',
    error: null,
    ...rest,
  }
}

export function rubyTrial(name: string, status = 'passed', rest = {}) {
  const tool_calls = { c1: { id: 'c1', name: 'weather', arguments: { city: 'Oslo' } } }
  return {
    case: { name, inputs: 'Is it cold in Oslo?', metadata: {}, expected_output: 'Yes' },
    repetition: 1,
    status,
    evidence: {
      output: 'Yes, 2 °C.',
      model: 'small',
      messages: [
        { role: 'user', content: 'Is it cold in Oslo?', tool_calls: null },
        { role: 'assistant', content: null, tool_calls, model: 'small' },
        { role: 'tool', content: '2 °C', tool_call_id: 'c1' },
        { role: 'assistant', content: 'Yes, 2 °C.', tool_calls: null, model: 'small' },
      ],
    },
    evaluations: [evaluation('passed', true, { reason: 'It matches the reference.' })],
    assertion_count: 0,
    assertion_failure: null,
    duration: 2.5,
    error: null,
    task_tokens: { input_tokens: 20, cache_read_tokens: 100, cache_write_tokens: 30, output_tokens: 7 },
    evaluator_tokens: { input_tokens: 300, output_tokens: 12, thinking_tokens: 5 },
    task_cost: { input: 0.125, output: 0.125, total: 0.25 },
    evaluator_cost: { total: 0.5 },
    ...rest,
  }
}

export function rubyReport(trials: { status?: string }[]) {
  const countOf = (status: string) => trials.filter((trial) => trial.status === status).length
  const statuses = ['passed', 'failed', 'measured', 'unassessed', 'error']
  return {
    id: '7c1d',
    name: 'Weather::AnswerEvaluation',
    started_at: '2026-11-02T09:00:00Z',
    definitions: [{ name: 'correctness', instructions: 'Is it right?', evaluator: { model: 'judge-1' } }],
    counts: Object.fromEntries(statuses.map((status) => [status, countOf(status)])),
    pass_rate: countOf('passed') / trials.length,
    trials,
  }
}
