import type { VerifierDefinition } from '@/lib/domain/job/plan'
import type { GradedTrial } from './graded-trial'
import { type Bar, barOfPeople, compareWithPeople, type JudgeAgreement } from './judge-agreement'
import { compareReviewers, type ReviewerAgreement } from './reviewer-agreement'

/** How the grades under one human Verifier or audit agree with the automatic Verifiers, and with each other. */
export interface Agreement {
  name: string
  is_audit: boolean
  bar: Bar
  graded: number
  /** Trials that still lack a review. They enter no figure, so that a grade is not shown to the next reviewer. */
  awaiting: number
  /** Model judges first. */
  verifiers: JudgeAgreement[]
  reviewers: ReviewerAgreement | null
}

interface Grades extends Pick<Agreement, 'is_audit' | 'awaiting'> {
  people: VerifierDefinition
  graded: readonly GradedTrial[]
}

export function measureAgreement(
  verifiers: readonly VerifierDefinition[],
  { people, graded, is_audit, awaiting }: Grades,
): Agreement {
  const met = new Set(graded.flatMap(({ automatic }) => automatic.map((result) => result.verifier_name)))
  return {
    name: people.name,
    is_audit,
    bar: barOfPeople(people),
    graded: graded.length,
    awaiting,
    verifiers: verifiers
      .filter(({ name }) => met.has(name))
      .sort((a, b) => Number(b.kind === 'agent') - Number(a.kind === 'agent'))
      .map((verifier) => compareWithPeople(verifier, people, graded)),
    reviewers: compareReviewers(graded),
  }
}
