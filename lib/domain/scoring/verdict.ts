/** Worst first. Apart from the rules that give them, so that the command line offers them without loading zod. */
export const VERDICTS = ['error', 'failed', 'unassessed', 'measured', 'passed'] as const
