export const SYLLABUS = [
  { id: "1", title: "A network as a matrix", blurb: "Shuffle it, sort it, and learn three shapes." },
  {
    id: "2",
    title: "The stochastic block model",
    blurb: "Draw a network, recover it, and add noise until you cannot.",
  },
  { id: "3", title: "Mixed membership", blurb: "Actors who are a little of everything." },
  { id: "4", title: "Inside the fit", blurb: "Step through EM, get stuck, restart, and choose K." },
  { id: "5", title: "Time", blurb: "Why fitting each snapshot alone fails." },
  { id: "6", title: "Triclustering", blurb: "Pay for a model in nats, and try to beat the search." },
  { id: "7", title: "How much data is enough?", blurb: "From noise to 200,000 flights." },
  { id: "8", title: "When events come in bursts", blurb: "Watch MODL invent groups, and see why." },
  { id: "sandbox", title: "The sandbox", blurb: "Draw your own data, score the fit, and set homework." },
];
