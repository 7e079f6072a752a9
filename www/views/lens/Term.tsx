import type { ComponentChildren } from "preact";

const MEANINGS = {
  level: "Level: the model’s gain, as a share of the cost of one group and one period.",
  kept: "Information kept: this model’s gain, as a share of the full model’s.",
  typicality: "Typicality: the mean cost of moving a member to another group, over the largest in its own group.",
  information: "Signed mutual information: p(a,b) ln[p(a,b) / (p(a) p(b))] for each cell, in nats.",
  compatibility: "The role-compatibility matrix, B.",
  bic: "BIC: the Laplace evidence, less a penalty for each parameter. For the robust model, the nats saved over one role.",
  interval: "From an approximation to the posterior of the membership.",
  auc: "Held-out AUC: the area under the ROC curve, for hidden links against pairs without a link.",
  likelihood: "The marginal log-likelihood in nats, estimated by annealed importance sampling.",
  runs: "Effective sample size: how many equal runs the weighted ones are worth.",
};

/** Plain words, with the papers' term a tooltip away. */
export function Term({ of, children }: { of: keyof typeof MEANINGS; children: ComponentChildren }) {
  return <abbr title={MEANINGS[of]}>{children}</abbr>;
}
